"""Draw the real comments for evaluation: `python labels/sample.py > sample.tsv`.

The strata are the corpus and its own label, so the sample does not depend on any model of ours.
"""

import csv
import sys

from hopespeech.corpora.loaders import CORPORA, load_split
from hopespeech.corpora.overlap import hash_share, split_keys, text_hash
from hopespeech.text.normalise import matching_key, normalise

# KanHope's splits hold under 600 unseen texts, so the Kannada offence data fills them up. This is the share drawn
# of its comments labelled as another language. Hope is so rare that every other stratum is taken whole.
NOT_KANNADA = 0.3


def candidates():
    """Yield the corpus, part, text and chance of being drawn for each comment."""
    for part in ("dev", "test"):
        for corpus in ("hopeedi-en", "hopeedi-ta", "hopeedi-ml", "kanhope"):
            for text, *_ in load_split(corpus, part):
                yield corpus, part, text, 1.0
    for text, *_ in load_split("ltedi2023-hindi", "train"):
        yield "ltedi2023-hindi", "dev" if hash_share(text) < 0.5 else "test", text, 1.0
    for text, label, _ in load_split("offensive-kn", "train"):
        part = "dev" if hash_share(text + "part") < 0.5 else "test"
        yield "offensive-kn", part, text, NOT_KANNADA if label == "not_in_language" else 1.0


def main():
    seen = split_keys("train", corpora=[name for name in CORPORA if name not in ("ltedi2023-hindi", "offensive-kn")])
    writer = csv.writer(sys.stdout, delimiter="\t")
    for corpus, part, text, chance in candidates():
        key = matching_key(text)
        if key not in seen and normalise(text) and hash_share(text) < chance:
            seen.add(key)
            writer.writerow([text_hash(text), corpus, part, round(1 / chance, 3), text])


if __name__ == "__main__":
    main()
