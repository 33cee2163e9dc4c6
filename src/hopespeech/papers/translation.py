"""English translations for the dual channel. A comment never stands in for its own translation."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

import pooch
from transformers import AutoModelForSeq2SeqLM

from hopespeech.corpora.overlap import text_hash
from hopespeech.errors import HopeSpeechError
from hopespeech.papers.networks.encoders import pretrained
from hopespeech.training.loop import DEVICE

_ALREADY_ENGLISH = "="
_TEXTS_AT_ONCE, _MOST_TOKENS = 16, 128


@cache
def _kanhope() -> dict[str, str]:
    lines = (Path(__file__).parent / "kanhope_translations.tsv").read_text("utf-8").split("\n")[1:]
    return dict(line.split("\t") for line in lines if line)


@cache
def _translator(name: str) -> tuple[Any, Any]:
    model, tokenizer = pretrained(name, AutoModelForSeq2SeqLM)
    return model.to(DEVICE), tokenizer


def _machine_translate(name: str, texts: Sequence[str]) -> list[str]:
    model, tokenizer = _translator(name)
    batch = tokenizer(list(texts), padding=True, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt")
    # A many-to-many model is told to write English by a first token, which NLLB, M2M-100 and mBART-50 spell thus.
    english = [token for token in ("eng_Latn", "__en__", "en_XX") if token in tokenizer.get_vocab()]
    start = {"forced_bos_token_id": tokenizer.convert_tokens_to_ids(english[0])} if english else {}
    ids, mask = batch["input_ids"].to(DEVICE), batch["attention_mask"].to(DEVICE)
    written = model.generate(ids, attention_mask=mask, max_new_tokens=_MOST_TOKENS, **start)
    translations: list[str] = tokenizer.batch_decode(written, skip_special_tokens=True)
    return translations


def _cached_translations(name: str, texts: Sequence[str]) -> dict[str, str]:
    folder = pooch.os_cache("hopespeech")
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / "translations.sqlite", timeout=60)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS english (model, hash, text, PRIMARY KEY (model, hash))")

        def stored(text: str) -> Any:
            return store.execute(
                "SELECT text FROM english WHERE model=? AND hash=?", (name, text_hash(text))
            ).fetchone()

        missing = sorted({text for text in texts if stored(text) is None}, key=len)
        for start in range(0, len(missing), _TEXTS_AT_ONCE):
            part = missing[start : start + _TEXTS_AT_ONCE]
            rows = zip([name] * len(part), map(text_hash, part), _machine_translate(name, part), strict=True)
            with store:
                store.executemany("INSERT OR REPLACE INTO english VALUES (?, ?, ?)", rows)
        return {text: stored(text)[0] for text in texts}


def english(texts: Sequence[str], given: Sequence[str], translator: str) -> list[str]:
    """Take each translation from those `given`, else from the named model, else from ours of KanHope."""
    wanted = [text for text, translation in zip(texts, given, strict=True) if not translation.strip()]
    if translator:
        made = _cached_translations(translator, wanted)
    else:
        ours = {text: _kanhope().get(text_hash(text)) for text in wanted}
        made = {text: text if found == _ALREADY_ENGLISH else found for text, found in ours.items() if found}
    if lacking := sum(text not in made for text in wanted):
        raise HopeSpeechError(
            f"a dual-channel model needs English translations, and {lacking:,} comments have none; "
            "add a `translation` column, or train with --set translator=MODEL"
        )
    return [translation.strip() or made[text] for text, translation in zip(texts, given, strict=True)]
