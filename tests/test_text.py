import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopespeech.text.normalise import matching_key, normalise
from hopespeech.text.passages import passages
from hopespeech.text.scripts import script_names

TRICKY = st.text(st.sampled_from("aAwß İ'’.,!@/:\n\u0301\u200d\ufe0f\ud83dന്ൻொொा़क❤💪ﬁ´"))
SAME = [
    ("stay\nstrong  my\u00a0friend\t", "stay strong my friend"),
    ("stay strong💪💪", "stay strong 💪 💪"),
    ("love you ❤\ufe0f", "love you ❤"),
    ("well done 👏🏽", "well done 👏"),
    ("അവ\u0d7b വരും", "അവ\u0d28\u0d4d\u200d വരും"),
    ("கொடுங்கள் കൊടുക്കൂ ಕೊಡಿ", unicodedata.normalize("NFD", "கொடுங்கள் കൊടുക്കൂ ಕೊಡಿ")),
    ("𝐒𝐭𝐚𝐲 ｓｔｒｏｎｇ FRIEND", "stay strong friend"),
    ("don’t give\u200b up \u202e", "don't give up"),
    ("@ann-lee.9 stay strong https://example.com/a?b=c", "stay strong"),
    ("@annநன்றி", "நன்றி"),
    ("sooooo proud!!!", "soo proud!"),
]


@pytest.mark.parametrize(("one", "other"), SAME)
def test_spellings_of_one_comment_score_alike(detector, one, other):
    assert normalise(one) == normalise(other)
    assert detector.predict([one]) == detector.predict([other])


def test_words_are_not_cut_at_vowel_signs():
    assert normalise("நம்பிக்கை வையுங்கள்").split() == ["நம்பிக்கை", "வையுங்கள்"]


def test_repeated_emoji_counts_once():
    assert normalise("🙏" * 5000) == "🙏"


@settings(max_examples=1000)
@given(st.text() | TRICKY)
def test_normalising_twice_equals_normalising_once(text):
    assert normalise(normalise(text)) == normalise(text)


@given(st.lists(st.sampled_from([".", "?", *(f"w{n}" for n in range(300))]), min_size=1, max_size=300))
def test_passages_cover_every_word(words):
    assert {word for passage in passages(" ".join(words)) for word in passage.split(" ")} == set(words)


def test_matching_key():
    assert matching_key("All  lives, MATTER!") == matching_key("ａｌｌlives matter")
    assert matching_key("கால்") != matching_key("கல்")
    assert matching_key("❤") != matching_key("💪")


def test_script_names():
    assert script_names(["nalla irukku", "நல்லா இருக்கு", "video நல்லா இருக்கு"]) == ["latin", "native", "mixed"]
