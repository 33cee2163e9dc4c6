"""Score a list of files, keeping count of what was read and what was not."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from hopespeech.cli.outputs import Output
from hopespeech.cli.terminal import progress, say
from hopespeech.comments.batch import Reading
from hopespeech.comments.read import STANDARD_INPUT, read_file
from hopespeech.errors import HopeSpeechError
from hopespeech.model.detector import UNSCORED, Detector
from hopespeech.scoring import scored


def _size(file: Path) -> int:
    return file.stat().st_size if file != STANDARD_INPUT and file.is_file() else 0


class Job:
    """One run over the user's inputs. An input that fails is reported, and the rest are scored."""

    def __init__(self, detector: Detector, *, text_column: str | None, threshold: float) -> None:
        self._detector, self._text_column, self._threshold = detector, text_column, threshold
        self._api_ids: set[str] = set()
        self.labels: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self.read = self.unread = 0

    def _run_file(self, file: Path, output: Output, advance: Callable[[int, int], None]) -> None:
        name = "standard input" if file == STANDARD_INPUT else str(file)
        reading = Reading(self._text_column, earlier_api_ids=self._api_ids)
        labels: Counter[str] = Counter()
        try:
            with output.one_input():
                for batch in scored(read_file(file, reading), self._detector, self._threshold):
                    output.add(batch)
                    labels.update(batch.columns["hope_label"])
                    advance(self.labels.total() + labels.total(), reading.position())
                if reading.faults and not labels:
                    raise HopeSpeechError(reading.faults[0])
        except HopeSpeechError as error:
            self.unread += 1
            shown = f" (after {labels.total():,} comments)" if labels and output.streams else ""
            say(f"error: {name}: {error}{shown}")
            return
        for fault in reading.faults:
            say(f"error: {name}: {fault}")
        self.read += 1
        self.labels += labels
        self.skipped += reading.skipped
        self._api_ids |= reading.api_ids

    def run(self, files: list[Path], output: Output) -> None:
        """Score each file into the output. If none can be read, leave the output as it was."""
        sizes = list(map(_size, files))
        total, done = sum(sizes), 0
        with progress(wanted=not output.is_on_screen) as show:

            def advance(count: int, position: int) -> None:
                show(count, (done + position) / total if total else None)

            for file, size in zip(files, sizes, strict=True):
                self._run_file(file, output, advance)
                done += size
        if self.read:
            output.finish(self.skipped + Counter({"unreadable file": self.unread}))

    def finish(self) -> int:
        """Print the closing line, and give the exit code."""
        if self.read:
            skipped = Counter({label: self.labels[label] for label in UNSCORED}) + self.skipped
            reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.items())
            scheme = f", scheme {self._detector.scheme}" if self._detector.scheme else ""
            say(
                f"Model {self._detector.version}{scheme}: {self.labels.total():,} comments read, "
                f"{self.labels['hope']:,} hopeful, {skipped.total():,} skipped"
                + (f" ({reasons})" if reasons else "")
                + (f"; {self.unread:,} of {self.read + self.unread:,} inputs could not be read" if self.unread else "")
            )
        return int(bool(self.unread or self.skipped["malformed"]))
