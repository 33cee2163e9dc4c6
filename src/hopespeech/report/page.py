"""Gather what the page shows, and write it."""

import hashlib
import heapq
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from hopespeech.comments.batch import Batch
from hopespeech.comments.cells import as_text
from hopespeech.comments.exports import whole_number, youtube_link
from hopespeech.model.detector import UNSCORED, Detector
from hopespeech.model.highlights import highlight
from hopespeech.report.entries import Entry, entries
from hopespeech.report.render import embedded_json, render
from hopespeech.report.timeline import Timeline
from hopespeech.text.normalise import fold

MOST_LISTED, MOST_LISTED_BYTES = 20_000, 7_000_000
MOST_HIGHLIGHTED = 300
_MOST_VIDEOS = 100
_SHORT = 300
_TRUSTED_LINK = re.compile(r"https://www\.(?:youtube|reddit)\.com/[!-~]{1,300}")
_YOUTUBE_VIDEO = re.compile(r"[\w-]{11}", re.ASCII)


def _short(text: str) -> str:
    return text if len(text) <= _SHORT else text[:_SHORT] + "…"


@dataclass(frozen=True)
class Report:
    """How to make a page. `video` stands in for a missing video id, and `creator` names the creator's own author."""

    detector: Detector
    names: Sequence[str]
    threshold: float
    video: str | None = None
    creator: str | None = None

    def _entries(self, batches: Iterable[Batch]) -> Iterator[Entry]:
        creator = (self.creator or "").lstrip("@").casefold()
        for entry in (entry for batch in batches for entry in entries(batch)):
            if self.video and not entry.video:
                entry = entry._replace(video=self.video)
            yield (
                entry._replace(by_creator=True) if creator and entry.author.lstrip("@").casefold() == creator else entry
            )

    def _listing(
        self, best: list[Entry], parents: dict[str, list[str]], videos: dict[str, int]
    ) -> list[dict[str, Any]]:
        """Describe the best comments until the page is full. Duplicates share a `group`."""
        listed: list[dict[str, Any]] = []
        groups: dict[str, int] = {}
        size = 0
        for entry in best:
            key, score = " ".join(fold(entry.text).split()), entry.score or 0
            is_top = key not in groups and len(groups) < MOST_HIGHLIGHTED and score >= min(self.threshold, 0.3)
            link = youtube_link(entry.video, entry.id) if _YOUTUBE_VIDEO.fullmatch(entry.video) else None
            optional = {
                "author": _short(entry.author),
                "likes": whole_number(entry.likes),
                "language": entry.language,
                "url": entry.url if _TRUSTED_LINK.fullmatch(entry.url) else link,
                "parent": parents.get(entry.parent),
                "own": entry.by_creator or None,
            }
            row = {
                "parts": highlight(self.detector, entry.text, entry.translation) if is_top else [entry.text],
                "score": score,
                "video": videos.get(entry.video, _MOST_VIDEOS),
                "group": groups.setdefault(key, len(groups)),
            } | {name: value for name, value in optional.items() if value not in (None, "")}
            if (size := size + len(embedded_json(row).encode())) > MOST_LISTED_BYTES:
                break
            listed.append(row)
        return listed

    def html(self, batches: Iterable[Batch], skipped: Counter[str]) -> bytes:
        """Give the page for scored batches, which are gone through twice."""
        labels: Counter[str] = Counter()
        by_video: Counter[str] = Counter()
        titles, timeline = {}, Timeline()

        def counted(entry: Entry) -> bool:
            labels[entry.label] += 1
            if entry.score is not None:
                by_video[entry.video] += 1
                timeline.add(entry.published, entry.time_unit)
            if entry.video_title:
                titles[entry.video] = _short(as_text(entry.video_title))
            return entry.score is not None

        best = heapq.nlargest(MOST_LISTED, filter(counted, self._entries(batches)), key=lambda entry: entry.score or 0)
        timeline.settle()
        videos = {video: place for place, (video, _) in enumerate(by_video.most_common(_MOST_VIDEOS))}
        names = [titles.get(video) or _short(video) or "Unknown video" for video in videos]

        # The charts cover every comment, as counts by language, video, period, authorship and hundredth of score.
        cells: Counter[tuple[Any, ...]] = Counter()
        wanted, parents = {entry.parent for entry in best} - {""}, {}
        for entry in self._entries(batches):
            if entry.id in wanted:
                parents[entry.id] = [_short(entry.author), _short(entry.text)]
            if entry.score is not None:
                place = videos.get(entry.video, _MOST_VIDEOS), timeline.period(entry.published, entry.time_unit)
                cells[entry.language, *place, int(bool(entry.by_creator)), int(entry.score * 100 + 1e-9)] += 1
        grouped: dict[tuple[Any, ...], list[int]] = {}
        for (*group, hundredth), count in cells.items():
            grouped.setdefault(tuple(group), []).extend((hundredth, count))

        listed = self._listing(best, parents, videos)
        source = _short(self.names[0]) if len(self.names) == 1 else f"{len(self.names):,} files"
        return render(
            "report",
            title=titles[next(iter(videos))] if len(videos) == 1 and titles.keys() >= videos.keys() else source,
            data={
                "id": hashlib.sha256(embedded_json([self.names, list(videos)]).encode()).hexdigest()[:16],
                "model": f"{self.detector.version}, {self.detector.model.answer}",
                "threshold": int(self.threshold * 100 + 0.5),
                "read": labels.total(),
                "scored": by_video.total(),
                "skipped": Counter({label: labels[label] for label in UNSCORED}) + skipped,
                "videos": names + ["Other videos"] * (len(by_video) > _MOST_VIDEOS),
                "unit": timeline.unit,
                "cells": [[*group, counts] for group, counts in grouped.items()],
                "highlighted": MOST_HIGHLIGHTED,
                "comments": listed,
            },
        )
