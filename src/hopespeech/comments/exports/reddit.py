"""Reddit comment dumps."""

from collections.abc import Iterator
from urllib.parse import quote

from hopespeech.comments.batch import Reading
from hopespeech.comments.exports import Comment, Record, iso_time, whole_number


def matches(record: Record) -> bool:
    """Know a comment by the post that it is under."""
    return "link_id" in record and "subreddit" in record


def comments(record: Record, reading: Reading) -> Iterator[Comment]:
    """Give the one comment, with its post as `video_id`. Reddit escapes these three characters and no others."""
    body = record.get("body")
    if body in ("[deleted]", "[removed]"):
        reading.skipped["deleted"] += 1
        return
    identifier, parent = record.get("id"), str(record.get("parent_id"))
    post = (record.get("link_id") or "").removeprefix("t3_")
    yield Comment(
        id=identifier,
        parent_id=parent[3:] if parent.startswith("t1_") else None,
        video_id=post or None,
        author=record.get("author"),
        likes=whole_number(record.get("score")),
        published=iso_time(record.get("created_utc")),
        url=f"https://www.reddit.com/comments/{quote(post)}/_/{quote(identifier)}/" if post and identifier else None,
        text=body and body.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"),
        by_creator=record.get("is_submitter") is True,
    )
