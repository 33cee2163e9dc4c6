import csv
import json
import random
from collections import Counter

import numpy as np
import pytest
from conftest import EXPORTS, LABELS, ROOT
from playwright.sync_api import expect

from hopespeech.comments.batch import Batch
from hopespeech.corpora.labels import written_examples
from hopespeech.model.highlights import highlight
from hopespeech.report.page import Report
from hopespeech.report.timeline import Timeline

SUITE = written_examples(LABELS / "suite" / "dev")
VIDEO = EXPORTS / "ytdlp [zzSample_01].info.json"
KIND = "Stay strong, you will get through this"
HOSTILE = [
    "</script><script>alert(1)</script>",
    "<img src=x onerror=alert(1)> <b>well done</b> <3",
    "<!--<script>",
    "{{ 7 * 7 }}",
]


@pytest.fixture
def opened(run, page, tmp_path):
    def opened(*arguments, everything=False):
        assert run("report", *arguments, "-o", tmp_path / "report.html").code == 0
        page.goto((tmp_path / "report.html").as_uri())
        if everything:
            page.locator("#threshold").fill("0")
        return page

    return opened


@pytest.fixture
def table(saved):
    return lambda rows: saved("comments.jsonl", "\n".join(map(json.dumps, rows)))


def shown(page):
    return page.locator("#comments .text").all_text_contents()


def downloaded(page, button, path):
    with page.expect_download() as download:
        page.click(button)
    download.value.save_as(path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_removing_highlights_lowers_the_score_more_than_removing_random_words(detector):
    chance, texts = random.Random(0), [e.text for e in SUITE if e.hope]
    texts = [text for text, score in zip(texts, detector.scores(texts), strict=True) if score > 0.5][::3]
    without_marked, without_random = [], []
    for text in texts:
        parts, words = highlight(detector, text), text.split()
        assert "".join(parts) == text
        dropped = chance.sample(range(len(words)), len(" ".join(parts[1::2]).split()))
        without_marked.append(" ".join(parts[::2]))
        without_random.append(" ".join(word for place, word in enumerate(words) if place not in dropped))
    assert np.nanmean(detector.scores(without_marked)) < np.nanmean(detector.scores(without_random)) - 0.15


def test_best_come_first_with_their_details(opened, run):
    page = opened(VIDEO, everything=True)
    rows = [row for row in run("score", VIDEO, "--top", 99).rows if row["author"] != "@sample-kitchen"]
    assert shown(page) == [row["text"] for row in rows]
    card = page.locator("#comments li", has_text="closer than you think")
    expect(card.locator(".meta")).to_contain_text("@maple-otter-q71,200 likesEnglish")
    expect(card.get_by_role("link")).to_have_attribute("href", next(r["url"] for r in rows if r["likes"] == 1200))
    expect(page.locator("li", has_text="earned it").locator("blockquote")).to_contain_text("that means a lot")
    assert page.locator("#comments mark").count() > 0
    assert page.locator("#comments .text[lang=ml]").count() == 1
    expect(page.locator("#counts")).to_have_text("Comments read11Scored10Skipped: no text1")
    assert page.requests == [page.url]


@pytest.mark.parametrize("name", [VIDEO.name, "api_threads_page1.json", "ytdt_v2_comments.csv", "ycd_lines.json"])
def test_creators_replies_are_hidden_until_asked_for(opened, name):
    page = opened(EXPORTS / name, *(["--creator", "sample-kitchen"] if "ycd" in name else []), everything=True)
    assert "Thank you, that means a lot 🙏" not in shown(page)
    page.check("#own")
    assert "Thank you, that means a lot 🙏" in shown(page)


def test_video_option_supplies_links(opened):
    assert opened(EXPORTS / "ycd_lines.json").locator("#comments a").count() == 0
    page = opened(EXPORTS / "ycd_lines.json", "--video", "https://youtu.be/zzSample_01?t=3")
    assert (
        page.locator("#comments a")
        .first.get_attribute("href")
        .startswith("https://www.youtube.com/watch?v=zzSample_01&lc=Ug")
    )


def test_search_filters_and_slider(opened, table):
    texts = [KIND, KIND.upper(), "which phone is this", "हिम्मत मत हारो, सब ठीक हो जाएगा"]
    page = opened(table({"text": text, "video_id": video} for text, video in zip(texts, "aaab", strict=True)))
    assert sorted(shown(page)) == [KIND, texts[3]]
    expect(page.locator("#comments")).to_contain_text("posted 2 times")
    expect(page.locator("#summary")).to_have_text("3 hopeful comments among 4 (75%)")
    expect(page.locator("#by-language .share").first).to_have_attribute("title", "2 of 3, 67% (21% to 94%)")
    for control, value in {"#language": "Hindi", "#video": "b"}.items():
        page.select_option(control, label=value)
        assert shown(page) == [texts[3]]
        page.select_option(control, "")
    page.fill("#search", "PHONE")
    assert shown(page) == []
    page.locator("#threshold").fill("0")
    assert shown(page) == [texts[2]]


def test_comments_stay_text(opened, table):
    rows = [{"text": text, "author": text, "video_id": text, "url": "javascript:alert(1)"} for text in HOSTILE]
    page = opened(table([*rows, {"text": "back\u202ewards \ud83d", "author": "\u2067x"}]), everything=True)
    assert sorted(shown(page)) == sorted([*HOSTILE, "backwards \ufffd"])
    assert page.locator("img, #comments b, #comments a").count() == 0
    assert page.requests == [page.url]


def test_selection_downloads_without_formulas(opened, table, tmp_path):
    page = opened(table([{"text": f'=) {KIND} "friend"', "author": "@ann"}, {"text": "which phone"}]))
    (row,) = downloaded(page, "#download", tmp_path / "selection.csv")
    assert (row["author"], row["text"]) == ("'@ann", f'\'=) {KIND} "friend"')


def test_marks_by_keyboard_survive_a_reload_and_feed_adapt(opened, table, run, tmp_path):
    page = opened(table([{"text": f"=) {KIND}"}, {"text": "which phone is this"}]), everything=True)
    page.focus("#download")
    for key in ("Tab", "Enter", "Tab", "Tab", "Tab", "Space"):
        page.keyboard.press(key)
    page.reload()
    page.locator("#threshold").fill("0")
    assert page.locator("[aria-pressed=true]").all_text_contents() == ["Right", "Wrong"]
    assert [row["label"] for row in downloaded(page, "#download-marks", tmp_path / "labels.csv")] == ["hope", "hope"]
    assert run("score", tmp_path / "labels.csv").rows[0]["text"] == f"=) {KIND}"
    assert run("adapt", tmp_path / "labels.csv", "-o", tmp_path / "model").code == 0


def test_phone_and_dark(opened):
    page = opened(ROOT / "examples" / "comments.csv", VIDEO)
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light


def test_trend_follows_the_timestamps(opened):
    expect(opened(EXPORTS / "api_threads_pages_array.json").locator("#over-time")).to_contain_text("By day")
    expect(opened(VIDEO).locator("#over-time")).to_contain_text("too rough")


@pytest.mark.parametrize(
    ("times", "unit"),
    [
        ([("2026-03-01T09:00:00Z", "day"), ("2026-03-02T09:00:00Z", "day")], "day"),
        ([(f"2026-{month:02}-{day:02}", None) for month in range(1, 7) for day in range(1, 28)], "week"),
        ([("2026-03-01T00:00:00Z", "day"), *[("2026-01-02T00:00:00Z", "month")] * 3], "month"),
        ([("2026-03-01T00:00:00Z", None), ("2026-04-01T00:00:00Z", None)] * 5, "month"),
        ([("01/02/2026", None), ("02/03/2026", None)], None),
    ],
)
def test_timeline_unit(times, unit):
    timeline = Timeline()
    for time in times:
        timeline.add(*time)
    timeline.settle()
    assert timeline.unit == unit


def test_100000_comments_stay_under_10_mb_and_the_page_says_what_it_lists(detector, page, saved):
    count, chance = 100_000, random.Random(0)
    columns = {
        "text": [f"{chance.choice(SUITE).text * 3} {row}" for row in range(count)],
        "video_id": [f"video{chance.randrange(300):06}" for _ in range(count)],
        "published": [f"2026-{chance.randint(1, 9):02}-{chance.randint(1, 28):02}" for _ in range(count)],
        "hope_score": [chance.random() for _ in range(count)],
        "hope_label": ["hope"] * count,
        "hope_language": chance.choices(["en", "ta", "ml", "kn", "hi"], k=count),
    }
    html = Report(detector, names=["big"], threshold=0.5).html([Batch(columns, "text")], Counter())
    assert len(html) < 10_000_000
    page.goto(saved("big.html", html).as_uri())
    expect(page.locator("#selection")).to_contain_text("lists only the top")
    expect(page.locator("#summary")).to_contain_text(
        f"{sum(s >= 0.5 for s in columns['hope_score']):,} hopeful comments among 100,000"
    )
    page.click("#more")
    assert len(shown(page)) == 50
