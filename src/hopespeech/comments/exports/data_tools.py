"""YouTube Data Tools' comment tables, versions 1 and 2."""

import re
from collections.abc import Sequence

from hopespeech.comments.batch import Batch, Reading
from hopespeech.comments.cells import as_text
from hopespeech.comments.columns import plain_name
from hopespeech.comments.exports import Comment, comment_batch, whole_number, youtube_link

_COLUMNS = {"id", "likecount", "publishedat", "authorname", "text", "isreply", "isreplytoname"}
_UTC_TIME = re.compile(r"(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)")


def _key(name: str) -> str:
    return plain_name(name).replace(" ", "")


def matches(names: Sequence[str]) -> bool:
    """Know the table by its header."""
    return set(map(_key, names)) >= _COLUMNS


def convert(batch: Batch, reading: Reading) -> Batch:
    """Give the comments, without version 2's markers such as `[comments disabled: id]`."""
    comments, keys = [], list(map(_key, batch.columns))
    for cells in zip(*batch.columns.values(), strict=True):
        row = dict(zip(keys, map(as_text, cells), strict=True))
        if not row["id"] and row["text"].startswith("["):
            reading.skipped["marker row"] += 1
            continue
        time = _UTC_TIME.fullmatch(row["publishedat"])
        comments.append(
            Comment(
                id=row["id"] or None,
                parent_id=row.get("isreplytoid") or row.get("isreplyto") or None,
                video_id=row.get("videoid") or None,
                author=row["authorname"] or None,
                likes=whole_number(row["likecount"]),
                published=f"{time[1]}T{time[2]}Z" if time else row["publishedat"] or None,
                url=youtube_link(row.get("videoid"), row["id"]),
                text=row["text"],
                by_creator=row.get("ischannelowner", "").lower() == "yes",
            )
        )
    return comment_batch(comments)
