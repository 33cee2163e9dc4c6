"""Join the readers to the detector."""

from collections.abc import Iterable, Iterator

from hopespeech.comments.batch import SCORE_COLUMNS, Batch
from hopespeech.comments.columns import translations
from hopespeech.model.detector import Detector


def scored(batches: Iterable[Batch], detector: Detector, threshold: float) -> Iterator[Batch]:
    """Add our three columns to each batch, in place of any from an earlier run."""
    for batch in batches:
        texts = batch.columns[batch.text_column]
        predictions = detector.predict(texts, threshold=threshold, translations=translations(batch))
        kept = {name: cells for name, cells in batch.columns.items() if name not in SCORE_COLUMNS}
        ours = {name: [prediction[index] for prediction in predictions] for index, name in enumerate(SCORE_COLUMNS)}
        yield Batch({**kept, **ours}, batch.text_column, batch.notes)
