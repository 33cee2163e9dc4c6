import csv
import datetime
import decimal
import errno
import json
import os
import pty
import subprocess
import sys

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import COMMAND, EXPORTS
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hopespeech.comments import write
from hopespeech.comments.formulas import guard, unguard

ENDINGS = ["csv", "tsv", "xlsx", "jsonl", "json", "parquet"]
AWKWARD = ["=1+1", "+91 call", "-so sad", "@ann hi", " =cmd", "\t=x", "'=kept", "-5", "<b>well done</b> <3", 'a,"b"\nc']


def as_jsonl(texts):
    return "".join(json.dumps({"n": "x", "text": text}) + "\n" for text in texts)


@pytest.mark.parametrize("ending", ENDINGS)
def test_what_is_written_reads_back(run, saved, tmp_path, ending):
    source, output = saved("in.jsonl", as_jsonl([*AWKWARD, "வணக்கம் 🙏", "a\u2028b"])), tmp_path / f"out.{ending}"
    assert run("score", source, "-o", output).code == 0
    assert run("score", output).rows == run("score", source).rows


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.text(st.sampled_from("a, ;\t\r\n\"'=-1é💪"), min_size=1), min_size=1), st.sampled_from(["csv", "tsv"])
)
def test_any_text_survives_a_table(run, saved, tmp_path, texts, ending):
    run("score", saved("in.jsonl", as_jsonl(texts)), "-o", tmp_path / f"out.{ending}")
    assert run("score", tmp_path / f"out.{ending}").column("text") == texts


@given(st.text(st.sampled_from("'=+-@ \t1.a")))
def test_guard_is_undone(cell):
    assert unguard(guard(cell)) == cell


def test_csv_opens_in_excel_without_formulas(run, saved, tmp_path):
    run("score", saved("in.jsonl", as_jsonl(AWKWARD)), "-o", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [row["text"] for row in csv.DictReader(file)]
    assert cells == [f"'{text}" for text in AWKWARD[:7]] + AWKWARD[7:]


def test_workbook_holds_text_as_text(run, saved, tmp_path):
    run("score", saved("in.jsonl", as_jsonl(AWKWARD)), "-o", tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["B"][1:]
    assert [(cell.data_type, cell.value) for cell in cells] == [("s", text) for text in AWKWARD]


def test_workbook_refuses_to_cut_a_cell(run, saved, tmp_path):
    result = run("score", saved("in.txt", "long " * 8000), "-o", tmp_path / "out.xlsx")
    assert (result.code, (tmp_path / "out.xlsx").exists()) == (1, False)
    assert "32,767" in result.err


@pytest.mark.parametrize("ending", ENDINGS)
def test_lone_surrogate_is_scored_and_written(run, saved, tmp_path, ending):
    assert run("score", saved("in.jsonl", '{"text": "stay strong \\ud83d"}'), "-o", tmp_path / f"o.{ending}").code == 0
    row = run("score", tmp_path / f"o.{ending}").rows[0]
    assert (row["text"], row["hope_label"]) == ("stay strong \ufffd", "hope")


@pytest.mark.parametrize("ending", ENDINGS)
def test_ids_keep_every_digit(run, saved, tmp_path, ending):
    source = saved("in.jsonl", '{"a": 1234567890123456789012, "b": 9007199254740993, "c": "007", "text": "hi"}')
    run("score", source, "-o", tmp_path / f"out.{ending}")
    row = run("score", tmp_path / f"out.{ending}").rows[0]
    assert [str(row[name]) for name in "abc"] == ["1234567890123456789012", "9007199254740993", "007"]


def test_json_numbers_keep_their_spelling(run):
    assert '"price": 1.50, "pi": 3.14159265358979323846' in (
        run("score", stdin=b'{"price": 1.50, "pi": 3.14159265358979323846, "text": "hi"}').out
    )


@pytest.mark.parametrize("options", [[], ["--top", "1"]])
def test_parquet_keeps_its_types(run, tmp_path, options):
    table = pa.table(
        {
            "at": pa.array([1_700_000_000_123_456_789], pa.timestamp("ns", "Asia/Kolkata")),
            "day": [datetime.date(2026, 3, 1)],
            "price": [decimal.Decimal("1.50")],
            "small": pa.array([None], pa.int8()),
            "tags": [["a", "b"]],
            "text": ["hi"],
        }
    )
    pq.write_table(table, tmp_path / "in.parquet")
    run("score", tmp_path / "in.parquet", "-o", tmp_path / "out.parquet", *options)
    assert (
        pq.read_table(tmp_path / "out.parquet")
        .select(table.column_names)
        .equals(pq.read_table(tmp_path / "in.parquet"))
    )
    assert "123456789" in run("score", tmp_path / "in.parquet").rows[0]["at"]


@pytest.mark.parametrize("ending", ["csv", "xlsx", "parquet"])
def test_inputs_with_different_columns_lose_none(run, saved, tmp_path, ending):
    inputs = saved("a.csv", "id,text\nx,one\n"), saved("b.jsonl", '{"id": 2, "text": "two", "likes": 5}')
    run("score", *inputs, "-o", tmp_path / f"out.{ending}")
    rows = run("score", tmp_path / f"out.{ending}").rows
    assert list(rows[0]) == ["id", "text", "likes", "hope_score", "hope_label", "hope_language"]
    assert [(str(row["id"]), str(row["likes"] or "")) for row in rows] == [("x", ""), ("2", "5")]


def test_input_that_fails_midway_leaves_no_rows_in_the_file(run, saved, tmp_path):
    broken = saved("a.csv", "n,text\n" + "1,fine\n" * 9000 + '2,"never closed\n')
    assert run("score", broken, saved("b.txt", "good"), "-o", tmp_path / "out.csv").code == 1
    assert run("score", tmp_path / "out.csv").column("text") == ["good"]


def test_output_never_replaces_an_input(run, saved, tmp_path):
    source = saved("a.csv", "text\nhi\n")
    (tmp_path / "link.csv").symlink_to(source)
    for arguments in ([source, "-o", source], [source, "-o", tmp_path / "link.csv"], [tmp_path, "-o", source]):
        assert run("score", *arguments).code == 2
    with source.open() as stdin:
        assert subprocess.run([*COMMAND, "score", "-o", source], stdin=stdin, check=False).returncode == 2
    assert source.read_text() == "text\nhi\n"


def test_failed_write_leaves_the_earlier_output(run, saved, tmp_path, monkeypatch):
    def fill_the_disk(spool, path):
        path.write_text("half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setitem(write.WRITERS, ".csv", fill_the_disk)
    result = run("score", saved("a.txt", "hi"), "-o", saved("out.csv", "earlier"))
    assert (result.code, result.err.count("\n")) == (1, 1)
    assert "No space left" in result.err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.txt": "hi", "out.csv": "earlier"}


def test_top_ranks_across_inputs(run):
    inputs = EXPORTS / "ycd_lines.json", EXPORTS / "reddit_RC_sample.ndjson"
    scored = [row for row in run("score", *inputs).rows if row["hope_score"] is not None]
    assert run("score", *inputs, "--top", 7).rows == sorted(scored, key=lambda row: -row["hope_score"])[:7]


def test_closing_line(run, saved, detector):
    source = saved("a.txt", "you will get there\nwhich phone\n\n你好，今天的天气很好\n")
    counts = "4 comments read, 1 hopeful, 2 skipped (1 no_text, 1 unsupported)"
    assert run("score", source).err == f"Model {detector.version}: {counts}\n"
    assert "2 hopeful" in run("score", source, "--threshold", 0).err


@pytest.mark.parametrize(
    "options", [["-o", "out.doc"], ["-o", "no/such/out.csv"], ["--threshold", "nan"], ["--top", "0"], ["--scheme", "x"]]
)
def test_wrong_usage_exits_with_2(run, saved, options):
    assert run("score", saved("a.txt", "hi"), *options).code == 2


def test_terminal_shows_a_table_of_plain_text(run, saved, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = run("score", saved("a.jsonl", as_jsonl(["\x1b[2J[bold]hi\u202e\nthere\x9b"]))).out.splitlines()
    assert shown[0].split() == ["Score", "Label", "Lang", "Comment"]
    assert shown[1].endswith("  \ufffd[2J[bold]hi\ufffd there\ufffd")


def test_terminal_shows_progress(saved, tmp_path):
    screen, stderr = pty.openpty()
    arguments = ["score", saved("a.txt", "hello there\n" * 100), "-o", tmp_path / "out.csv"]
    subprocess.run([*COMMAND, *arguments], stderr=stderr, env=os.environ | {"TERM": "xterm"}, check=True)
    assert "100%" in os.read(screen, 100_000).decode()
