"""youtube-comment-downloader."""

import re
from collections.abc import Iterator
from typing import Any

from hopespeech.comments.batch import Reading
from hopespeech.comments.exports import Comment, Record, iso_time, time_unit

_SHORT_COUNT = re.compile(r"(\d+(?:[.,]\d{1,2})?)\s*([KMB])", re.IGNORECASE)
_FULL_COUNT = re.compile(r"\d{1,15}|\d{1,3}(?:[.,\s]\d{3})+")
_SCALES = {"K": 10**3, "M": 10**6, "B": 10**9}


def matches(record: Record) -> bool:
    """Know a comment by its `cid`."""
    return "cid" in record and ("votes" in record or "time_parsed" in record)


def _likes(votes: Any) -> int | None:
    """Read display text such as `1.2K` or `3,1K`."""
    votes = str(votes).strip()
    if short := _SHORT_COUNT.fullmatch(votes):
        return round(float(short[1].replace(",", ".")) * _SCALES[short[2].upper()])
    return int(re.sub(r"\D", "", votes)) if _FULL_COUNT.fullmatch(votes) else None


def comments(record: Record, reading: Reading) -> Iterator[Comment]:
    """Give the one comment. A reply's id is its parent's, a dot and a suffix."""
    parent, dot, _ = (record.get("cid") or "").partition(".")
    yield Comment(
        id=record.get("cid"),
        parent_id=parent if dot else None,
        video_id=None,
        author=record.get("author"),
        likes=_likes(record.get("votes")),
        published=iso_time(record.get("time_parsed")),
        url=None,
        text=record.get("text"),
        time_unit=time_unit(record.get("time")),
    )
