"""Store the bundled model's predictions for the example file: `python tests/reference.py`."""

import csv
import json
from pathlib import Path

import hopespeech
from hopespeech.model.heads import SCHEMES

HERE = Path(__file__).parent

with (HERE.parent / "examples" / "comments.csv").open(encoding="utf-8", newline="") as file:
    texts = [row["comment"] for row in csv.DictReader(file)]
predictions = {scheme or "default": hopespeech.load(scheme=scheme).predict(texts) for scheme in (None, *SCHEMES)}
content = json.dumps({"texts": texts, "predictions": predictions}, ensure_ascii=False)
(HERE / "reference_predictions.json").write_text(content + "\n", "utf-8")
