"""Saved responses of the YouTube Data API v3: `commentThreads.list` and `comments.list`."""

import html
import re
from collections.abc import Iterator

from hopespeech.comments.batch import Reading
from hopespeech.comments.exports import Comment, NoComments, Record, whole_number, youtube_link
from hopespeech.errors import HopeSpeechError

_BREAK = re.compile(r"<br\s*/?>")
_TAG = re.compile(r"</?[a-z][^<>]*>")
_SNIPPET_KEYS = {"topLevelComment", "textOriginal", "textDisplay"}


def _is_error(record: Record) -> bool:
    return record.keys() == {"error"} and isinstance(record["error"], dict)


def matches(record: Record) -> bool:
    """Know a page, a thread, a comment or a saved error, even if the request's `fields` left `kind` out."""
    items, snippet = record.get("items"), record.get("snippet")
    return (
        _is_error(record)
        or str(record.get("kind")).startswith("youtube#comment")
        or (isinstance(snippet, dict) and not _SNIPPET_KEYS.isdisjoint(snippet))
        or (isinstance(items, list) and any(isinstance(item, dict) and matches(item) for item in items[:1]))
    )


def _text(snippet: Record) -> str | None:
    text: str | None = snippet.get("textOriginal")
    if text is None and (shown := snippet.get("textDisplay")) is not None:
        return html.unescape(_TAG.sub("", _BREAK.sub("\n", shown)))
    return text


def _comment(resource: Record, video: str | None, reading: Reading) -> Iterator[Comment]:
    """Give a comment unless it has been seen: a thread's inline replies come again in `comments.list`."""
    snippet, identifier = resource.get("snippet") or {}, resource.get("id")
    if identifier in reading.api_ids or identifier in reading.earlier_api_ids:
        reading.skipped["repeated id"] += 1
        return
    if identifier:
        reading.api_ids.add(identifier)
    video = snippet.get("videoId") or video
    yield Comment(
        id=identifier,
        parent_id=snippet.get("parentId"),
        video_id=video,
        author=snippet.get("authorDisplayName"),
        likes=whole_number(snippet.get("likeCount")),
        published=snippet.get("publishedAt"),
        url=youtube_link(video, identifier),
        text=_text(snippet),
        by_creator=snippet.get("authorChannelId") == {"value": snippet.get("channelId")},
    )


def comments(record: Record, reading: Reading) -> Iterator[Comment]:
    """Give the comments of a page, a thread or a comment."""
    if _is_error(record):
        reasons = ", ".join(str(error.get("reason")) for error in record["error"].get("errors", ()))
        cause = f"it holds a YouTube API error in place of comments: {reasons or record['error'].get('code')}"
        raise NoComments(cause, "API error") if reasons == "commentsDisabled" else HopeSpeechError(cause)
    snippet = record.get("snippet") or {}
    if "items" in record or str(record.get("kind")).endswith("ListResponse"):
        for item in record.get("items", ()):
            yield from comments(item, reading)
    elif "topLevelComment" in snippet:
        for resource in [snippet["topLevelComment"], *(record.get("replies") or {}).get("comments", ())]:
            yield from _comment(resource, snippet.get("videoId"), reading)
    else:
        yield from _comment(record, None, reading)
