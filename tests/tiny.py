"""A small task, and checkpoints of each real architecture that are small enough to learn it in a moment."""

import random

import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from hopespeech.corpora.loaders import Example

WORDS = {
    "latin": {"hope": ["brave", "heal", "shine"], "not_hope": ["phone", "price", "trailer"], "": ["today", "video"]},
    "native": {"hope": ["நம்பிக்கை", "தைரியம்"], "not_hope": ["விலை", "படம்"], "": ["அண்ணா", "இன்று"]},
}
SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]
VOCABULARY = [
    *SPECIAL,
    "not",
    "hope",
    *(word for lists in WORDS.values() for words in lists.values() for word in words),
]
_BERT = {
    "hidden_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 32,
    "initializer_range": 0.2,
}
ARCHITECTURES = {
    "bert": _BERT,
    "roberta": _BERT,
    "xlm-roberta": _BERT,
    "albert": _BERT | {"embedding_size": 8},
    "xlnet": {"d_model": 16, "n_layer": 1, "n_head": 2, "d_inner": 32, "initializer_range": 0.2},
    "mt5": {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2, "decoder_start_token_id": 0},
}


def task(count, seed):
    """A third are hope. Each has telling words and a filler, and is translated into the other script's words."""
    chance, examples = random.Random(seed), []
    for row in range(count):
        label = "not_hope" if row % 3 else "hope"
        texts = [
            " ".join(chance.sample([*chance.choices(words[label], k=3), chance.choice(words[""])], 4))
            for words in (WORDS[chance.choice(list(WORDS))], WORDS["latin"])
        ]
        examples.append(Example(texts[0], label, texts[1]))
    return examples


def architecture(checkpoint_name):
    marks = {"mt5": "mt5", "xlnet": "xlnet", "indic-bert": "albert", "xlm-roberta": "xlm-roberta", "roberta": "roberta"}
    return next((kind for mark, kind in marks.items() if mark in checkpoint_name), "bert")


def save_checkpoint(kind, folder, words=VOCABULARY, **changes):
    tokenizer = Tokenizer(models.WordPiece({word: index for index, word in enumerate(words)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    template = {"xlnet": "$A [SEP] [CLS]", "mt5": "$A [SEP]"}.get(kind, "[CLS] $A [SEP]")
    tokenizer.post_processor = processors.TemplateProcessing(template, special_tokens=[("[CLS]", 2), ("[SEP]", 3)])
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(folder)
    torch.manual_seed(0)
    ends = {"pad_token_id": 0, "bos_token_id": 2, "eos_token_id": 3}
    config = transformers.AutoConfig.for_model(kind, vocab_size=len(words), **ends | ARCHITECTURES[kind] | changes)
    loader = transformers.AutoModelForSeq2SeqLM if kind == "mt5" else transformers.AutoModel
    loader.from_config(config).save_pretrained(folder)
    return str(folder)
