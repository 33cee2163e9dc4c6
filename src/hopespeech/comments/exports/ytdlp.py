"""yt-dlp's `--write-comments` and `-j`."""

from collections.abc import Iterator

from hopespeech.comments.batch import Reading
from hopespeech.comments.exports import Comment, NoComments, Record, iso_time, time_unit, whole_number, youtube_link

_VIDEO_KEYS = {"extractor", "extractor_key", "_version", "webpage_url"}
_COMMENT_KEYS = {"author_is_uploader", "is_favorited", "_time_text"}


def _is_video(record: Record) -> bool:
    return not _VIDEO_KEYS.isdisjoint(record) and ("comments" in record or "text" not in record)


def matches(record: Record) -> bool:
    """Know a video, a playlist, or a comment saved on its own."""
    return _is_video(record) or not _COMMENT_KEYS.isdisjoint(record)


def _comment(comment: Record, video: Record) -> Comment:
    parent = comment.get("parent")
    on_youtube = str(video.get("extractor") or "youtube").lower().startswith("youtube")
    return Comment(
        id=comment.get("id"),
        parent_id=None if parent == "root" else parent,
        video_id=video.get("id"),
        author=comment.get("author"),
        likes=whole_number(comment.get("like_count")),
        published=iso_time(comment.get("timestamp")),
        url=youtube_link(video.get("id"), comment.get("id")) if on_youtube else None,
        text=comment.get("text"),
        by_creator=comment.get("author_is_uploader") is True,
        time_unit=time_unit(comment.get("_time_text") or comment.get("time_text")),
        video_title=video.get("title"),
    )


def comments(record: Record, reading: Reading) -> Iterator[Comment]:
    """Give the comments of a video, or of each video in a playlist that holds its videos."""
    if not _is_video(record):
        yield _comment(record, {})
    elif record.get("_type") == "playlist":
        videos = [
            video for video in record.get("entries") or () if video and (video.get("comments") or video.get("entries"))
        ]
        if not videos:
            raise NoComments("it describes a playlist; score the videos' .info.json files", "playlist")
        reading.skipped["video without comments"] += len(record["entries"]) - len(videos)
        for video in videos:
            yield from comments(video, reading)
    elif not record.get("comments"):
        cause = "the video has no comments: they are turned off, or yt-dlp ran without --write-comments"
        raise NoComments(cause, "video without comments")
    else:
        yield from (_comment(comment, record) for comment in record["comments"])
