import json

import pytest
from conftest import EXPORTS

EXPECTED = json.loads((EXPORTS / "expected.json").read_text("utf-8"))
COLUMNS = ["id", "parent_id", "video_id", "author", "likes", "published", "url", "text"]


def texts(result):
    return [text for row in result.rows if (text := row.get("text") or row.get("Comment"))]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "texts" in EXPECTED[name]])
def test_export_gives_its_comments(run, name):
    result = run("score", EXPORTS / name)
    assert result.code == 0
    assert texts(result) == EXPECTED[name]["texts"]
    for key, column in {"ids": "id", "parents": "parent_id", "likes": "likes"}.items():
        if key in EXPECTED[name]:
            assert [row[column] for row in result.rows if row["text"]] == EXPECTED[name][key]
    if not name.startswith(("sheet", "hopeedi")):
        assert list(result.rows[0]) == [*COLUMNS, "hope_score", "hope_label", "hope_language"]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "error_names" in EXPECTED[name]])
def test_unusable_export_is_named_alone_and_among_good_files(run, saved, name):
    bad = saved("input.json", (EXPORTS / name).read_bytes())
    alone = run("score", bad)
    assert (alone.code, alone.out, alone.err.count("\n")) == (1, "", 1)
    assert EXPECTED[name]["error_names"] in alone.err.partition("input.json")[2]
    assert "hopeful" not in alone.err

    among = run("score", bad, EXPORTS / "ycd_lines.json")
    assert among.code == 1
    assert texts(among) == EXPECTED["ycd_lines.json"]["texts"]
    assert "1 of 2 inputs could not be read" in among.err


def test_api_reply_is_kept_once_across_files(run):
    result = run("score", EXPORTS / "api_threads_page1.json", EXPORTS / "api_comments_list.json")
    assert len(result.rows) == len(set(result.column("id"))) == 10
    assert "5 repeated id" in result.err


def test_api_pages_appended_to_one_file(run, saved):
    pages = b"".join((EXPORTS / f"api_threads_page{n}.json").read_bytes() for n in (1, 2))
    assert texts(run("score", saved("pages.json", pages))) == EXPECTED["api_threads_pages_array.json"]["texts"]


def test_comment_has_its_link_and_time(run):
    row = run("score", EXPORTS / "ytdlp [zzSample_01].info.json").rows[0]
    assert row["url"] == "https://www.youtube.com/watch?v=zzSample_01&lc=UgzH0D8ktokFpR1Cxxx4AaABAg"
    assert row["published"] == "2026-03-01T00:00:00Z"


def test_what_is_not_a_comment_is_counted(run):
    assert "deleted" in run("score", EXPORTS / "reddit_RC_sample.zst").err
    assert "1 marker row" in run("score", EXPORTS / "ytdt_v2_comments.csv").err


@pytest.mark.parametrize(("votes", "likes"), [("1,234", 1234), ("2M", 2_000_000), ("1,2 Tsd.", None), ("", None)])
def test_downloader_votes(run, votes, likes):
    line = json.dumps({"cid": "a", "text": "hi", "votes": votes})
    assert run("score", stdin=line.encode()).column("likes") == [likes]
