"""Choose what the teacher studies in each of its two stages, within a laptop's patience."""

from collections.abc import Iterable

from hopespeech.corpora.overlap import hash_share
from hopespeech.model.heads import SCHEMES
from hopespeech.training.data import Row


def _share_studied(row: Row) -> float:
    if row.source == "hopeedi-en":
        return 1 if row.count("hopeedi-en", "hope") else 0.5
    if row.source in SCHEMES:
        return 1
    if row.source == "goemotions":
        return 0.5 if row.count("caring", "yes") else 0.04
    return 0.4 if row.count("offence", "yes") else 0.1


def public_lesson(rows: Iterable[Row]) -> list[Row]:
    """Take the schemes' train splits, with a sample of the plentiful classes and of the offence and emotion data."""
    return [row for row in rows if hash_share(row.text + "public") < _share_studied(row)]


def _times_studied(row: Row) -> int:
    chance = hash_share(row.text + "ours")
    if row.source == "written":
        return 2 if row.count("default") else int(chance < 0.5)
    if row.count("default"):
        return 2 if row.count("default", "hope") else int(bool(row.count("default", "abuse")) or chance < 0.6)
    return int(chance < {"hopeedi-ta": 0.5, "hopeedi-ml": 0.3, "kanhope": 0.8}.get(row.source, 0))


def own_lesson(rows: Iterable[Row]) -> list[Row]:
    """Take our labels, with hope and the written examples twice over, and enough of the schemes to keep them fresh."""
    return [row for row in rows for _ in range(_times_studied(row))]
