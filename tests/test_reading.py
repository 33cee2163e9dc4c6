import datetime
import gzip
import json
import subprocess
import tracemalloc
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import COMMAND

from hopespeech.comments import lines
from hopespeech.comments.batch import Reading
from hopespeech.comments.read import read_file, zstd

TEXTS = ["Stay strong, friend", "café – so nice"]
CLEAN = 'id,comment\n007,"Stay strong, friend"\n008,café – so nice\n'
TABLES = {
    "clean.csv": CLEAN,
    "crlf.csv": CLEAN.replace("\n", "\r\n"),
    "cr.csv": CLEAN.replace("\n", "\r"),
    "unended.csv": CLEAN.rstrip(),
    "windows.csv": CLEAN.encode("cp1252"),
    "utf16.csv": CLEAN.encode("utf-16"),
    "semicolons.csv": "id;comment\n007;Stay strong, friend\n008;café – so nice\n",
    "hint.csv": "sep=|\nid|comment\n007|Stay strong, friend\n008|café – so nice\n",
    "tabs.csv": "id\tcomment\n007\tStay strong, friend\n008\tcafé – so nice\n",
    "spaced.csv": 'id, comment\n007, "Stay strong, friend"\n008, café – so nice\n',
    "title.csv": "Comments\nExported on Monday,\n\n" + CLEAN,
    "gaps.csv": "\n" + CLEAN.replace("\n008", "\n\n,\n008") + ",\n",
    "table.txt": CLEAN,
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "packed.csv.zst": zstd.compress(CLEAN.encode()),
    "records.jsonl": '{"id":"007","comment":"Stay strong, friend"}\n\n{"id":"008","comment":"café – so nice"}\n',
    "wrapped.json": json.dumps({"data": [{"id": f"00{7 + n}", "comment": t} for n, t in enumerate(TEXTS)]}, indent=1),
}


@pytest.mark.parametrize("name", TABLES)
def test_table_as_people_save_it(run, saved, name):
    result = run("score", saved(name, TABLES[name]))
    assert (result.code, result.column("id"), result.column("comment")) == (0, ["007", "008"], TEXTS)


@pytest.mark.parametrize("name", ["clean.csv", "tabs.csv", "packed.csv.gz", "records.jsonl", "wrapped.json"])
def test_standard_input(run, saved, name):
    assert run("score", stdin=saved(name, TABLES[name]).read_bytes()).column("comment") == TEXTS


@pytest.mark.parametrize("name", ["TEXT", "Comment", " body ", "comment_text", "commentText", "Your comments"])
def test_text_column_is_found(run, saved, name):
    result = run(
        "score", saved("a.csv", f"author name,{name},comment_id\nAnn Lee,you will get there,x y\nBo Li,,x z\n")
    )
    assert result.column("hope_label") == ["hope", "no_text"]


def test_count_of_comments_is_not_the_text(run, saved):
    assert run("score", saved("a.csv", "comments,body\n3,you will get there\n")).column("hope_label") == ["hope"]


@pytest.mark.parametrize("header", ["text,comment", "first,second"])
def test_ambiguous_column_names_the_candidates(run, saved, header):
    path, (first, second) = saved("a.csv", f"{header}\nwhich phone,you will get there\n"), header.split(",")
    result = run("score", path)
    assert result.code == 1
    assert f"--text-column one of '{first}', '{second}'" in result.err
    for choice in (second.upper(), "2"):
        assert run("score", path, "--text-column", choice).column("hope_label") == ["hope"]
    assert "no column is called 'third'" in run("score", path, "--text-column", "third").err


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_comment_a_line(run, saved, name):
    texts = ["[Music] is nice, really", '"Keep going', "one\u2028two", "NA", "a; b"]
    assert run("score", saved(name, "\n".join(texts))).column("text") == texts


def test_plain_text_keeps_blank_lines_and_lines_that_look_like_headers(run, saved):
    texts = ["nice one, friend", "", "comment", "like, comment"]
    assert run("score", saved("a.txt", "\n".join(texts))).column("text") == texts


def test_headerless_table(run, saved):
    result = run("score", saved("a.csv", "msr_1,you will get there,NAG\nmsr_2,go away,OAG\n"))
    assert (result.column("text"), result.column("label")) == (["you will get there", "go away"], ["NAG", "OAG"])


def test_repeated_column_names_both_survive(run, saved):
    row = run("score", saved("a.csv", "n,n,text\n1,2,hi\n")).rows[0]
    assert (row["n"], row["n_2"]) == ("1", "2")


def test_json_shapes(run, saved):
    assert run("score", saved("a.json", '["one", null, "two"]')).column("text") == ["one", None, "two"]
    nested = saved("b.jsonl", '{"post": {"body": "you will get there"}, "who": "Ann Lee"}\n')
    assert run("score", nested).column("hope_label") == ["hope"]


def test_workbook_with_a_title_and_two_sheets(run, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Video", "Comments"], ["My video", 10]):
        book.active.append(row)
    sheet = book.create_sheet()
    for row in (["My channel"], [], ["ID", "Comment", "Day"], ["007", 100, datetime.date(2026, 3, 1)], [8, "NA", None]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    result = run("score", tmp_path / "a.xlsx")
    assert [list(row.values())[:3] for row in result.rows] == [["007", 100, "2026-03-01"], [8, "NA", None]]
    assert "1 sheet without comments" in result.err


def test_folder_is_read_in_name_order(run, saved, tmp_path):
    for name, content in {"b.txt": "second", "a.csv": "text\nfirst", ".hidden.csv": "no", "video.mp4": "no"}.items():
        saved(name, content)
    assert run("score", tmp_path).column("text") == ["first", "second"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", 'id,text\n1,"never closed\n2,b\n', "line 2 never closes"),
        ("a.gz", gzip.compress(CLEAN.encode() * 9)[:-12], "cut off"),
        ("a.zst", zstd.compress(CLEAN.encode() * 9)[:-5], "cut off"),
        ("a.parquet", b"PAR1 and no more", "Parquet"),
        ("a.xlsx", b"PK\x03\x04 and no more", "workbook"),
        ("a.csv", b"%PDF-1.7", "PDF"),
        ("a.csv", bytes(range(128)) * 9, "not text"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", '{\n"a": oops,\n"b": "and a good deal more"}', "line 2"),
        ("a.txt", "வணக்கம்\n".encode() * 100_000 + b"\xff\n", "line 100001 is not utf-8"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_unreadable_file_gets_one_line_and_no_output(run, saved, tmp_path, name, content, cause):
    result = run("score", saved(name, content), "-o", tmp_path / "out.csv")
    assert (result.code, result.err.count("\n")) == (1, 1)
    assert cause in result.err.partition(name)[2]
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "id,text\n1,one\n2,two, unquoted\n3,three\n"), ("a.jsonl", '{"text":"one"}\n\n{"te\n{"text":"three"}')],
)
def test_bad_row_is_reported_and_the_rest_scored(run, saved, name, content):
    result = run("score", saved(name, content))
    assert (result.code, result.column("text")) == (1, ["one", "three"])
    assert "line 3" in result.err
    assert "1 malformed" in result.err


def test_line_past_the_limit_is_refused(run, saved, monkeypatch):
    monkeypatch.setattr(lines, "MOST_DOCUMENT_BYTES", 2_000_000)
    assert "line 1 is over the limit" in run("score", saved("a.txt.gz", gzip.compress(b"a" * 5_000_000))).err


def test_piped_line_is_answered_at_once():
    with subprocess.Popen([*COMMAND, "score"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for text in ("you will get there", "second, line"):
            print(text, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["text"] == text


@pytest.mark.parametrize("ending", ["csv", "jsonl", "txt", "parquet"])
def test_memory_does_not_grow_with_the_rows(tmp_path, ending):
    def peak(count):
        path, texts = tmp_path / f"{count}.{ending}", [f"comment number {n} " + "and so on " * 20 for n in range(count)]
        if ending == "parquet":
            pq.write_table(pa.table({"text": texts}), path)
        else:
            path.write_text("\n".join(json.dumps({"text": text}) if ending == "jsonl" else text for text in texts))
        tracemalloc.start()
        assert sum(map(len, read_file(path, Reading()))) == count
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    assert peak(20_000) * 1.3 > peak(80_000)


@pytest.mark.parametrize(
    ("stem", "rows"), [("english_hope", 2846), ("tamil_hope_first", 2020), ("malayalam_hope", 1071)]
)
def test_hopeedi_test_files_as_they_come(run, corpora, tmp_path, stem, rows):
    with zipfile.ZipFile(corpora / "hopeedi" / "hopeedi.zip") as archive:
        member = f"Hope Speech Dataset/{stem}_test.csv"
        path = archive.extract(member, tmp_path)
        texts = [line.split("\t")[0] for line in archive.read(member).decode().split("\n")[:-1]]
    assert run("score", path, "-o", tmp_path / "out.parquet").code == 0
    assert pq.read_table(tmp_path / "out.parquet")["text"].to_pylist() == texts
    assert len(texts) == rows


@pytest.mark.parametrize(
    ("name", "content", "column"),
    [
        ("a.csv", "Name,Remarks\nAsha Rao,Stay strong\nRavi K,Great content\n", "Remarks"),
        ("a.csv", "id,comment_text_clean,type\n1,Stay strong,comment\n2,Great content,reply\n", "comment_text_clean"),
        ("a.csv", "Response Status,Answer\nComplete,Stay strong\nComplete,Great content\n", "Answer"),
        ("a.csv", "Your comments\nStay strong\nGreat content\n", "Your comments"),
        ("a.csv", "answer,hope\nStay strong,1\nGreat content,0\n", "answer"),
        ("a.csv", "answer,hope\nStay strong,hope\nGreat content,not_hope\n", "answer"),
        ("a.csv", '{"text": "Stay strong"}\n{"text": "Great content"}\n', "text"),
        ("a.json", '{"message": "Success", "data": [{"text": "Stay strong"}, {"text": "Great content"}]}', "text"),
        ("a.json", '{"title": "My video", "tweets": [{"text": "Stay strong"}, {"text": "Great content"}]}', "text"),
        ("a.json", '[{"comment": {"text": "Stay strong"}}, {"comment": {"text": "Great content"}}]', "comment.text"),
        ("a.json", '[{"answer": "Stay strong", "data": {"n": 1}}, {"answer": "Great content", "data": {}}]', "answer"),
    ],
)
def test_comments_are_not_taken_for_headers_nor_wrappers_for_comments(saved, name, content, column):
    (batch,) = read_file(saved(name, content), Reading())
    assert (batch.text_column, list(batch.columns[column])) == (column, ["Stay strong", "Great content"])


@pytest.mark.parametrize(
    ("name", "content", "options", "texts"),
    [
        (
            "a.csv",
            "comment\nfirst\nNice video, great content\nlast\n",
            [],
            ["first", "Nice video, great content", "last"],
        ),
        ("a.csv", 'comment\nfirst\n""\nlast\n', [], ["first", "", "last"]),
        ("a.csv", "Name,Comments\nAsha Rao,\nRavi K,\n", [], ["", ""]),
        ("a.csv", "one,good\ntwo,bad\nthree,good\n", ["1"], ["one", "two", "three"]),
        ("a.json", '[{"text": "one", "comments": []}, {"text": null, "comments": []}]', [], ["one", None]),
    ],
)
def test_no_comment_vanishes(saved, name, content, options, texts):
    (batch,) = read_file(saved(name, content), Reading(*options))
    assert list(batch.columns[batch.text_column]) == texts


def test_json_rows_that_are_arrays_are_refused(run, saved):
    assert "rows are arrays" in run("score", saved("a.json", '{"data": [[1, "one"], [2, "two"]]}')).err
