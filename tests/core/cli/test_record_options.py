"""Import options of the batch command, applied to bibliographic records."""

import pytest

from core.common import limits
from core.io import file_io
from core.io.project import project_file
from core.retrieval.retrieval_project import RecordSource
from tests.paths import REGRESSION_DIRECTORY

ROWS = [
    ("Owls", 2001, "eng", "in"),
    ("Bats", 2010, "jpn", "out"),
    ("Moths", 2020, "eng", "later"),
    ("Newts", 2021, "ger", "in"),
]
CSV = "Title,Year,LA,C1\n" + "".join("{},{},{},{}\n".format(*row) for row in ROWS)
RIS = "".join("TY  - JOUR\nTI  - {}\nPY  - {}\nLA  - {}\nC1  - {}\nER  - \n".format(*row) for row in ROWS)


@pytest.mark.parametrize("content", [CSV, RIS], ids=["table", "RIS"])
@pytest.mark.parametrize(
    ("options", "titles", "grades"),
    [
        ([], "Owls Bats Moths Newts", [1, 0, -1, 1]),
        (["--keep", "LA=eng", "--keep", "LA=jpn"], "Owls Bats Moths", [1, 0, -1]),
        (["--drop", "LA=eng"], "Bats Newts", [0, 1]),
        (["--range", "year", "2010", "2020"], "Bats Moths", [0, -1]),
    ],
)
def test_records_are_filtered_and_their_labels_recoded(batch, file_writer, tmp_path, content, options, titles, grades):
    label_options = ["--label", "C1", "--recode", "C1", "in", "1", "--recode", "C1", "out", "0", "--missing", "later"]
    batch("decide", file_writer(content), *label_options, *options, "--save", tmp_path / "a.kakushin")
    collection = project_file.load_project(tmp_path / "a.kakushin").retrieval.collection
    assert ([record.title for record in collection.records], collection.grades.tolist()) == (titles.split(), grades)
    assert collection.sources == (RecordSource("data.csv", 4, excluded_count=4 - len(grades)),)


def test_fully_filtered_file_is_noted_and_no_remaining_records_is_an_error(batch, file_writer):
    old_path, new_path = file_writer("title,year\nOwls,1990\n", "old.csv"), file_writer(RIS, "new.ris")
    output = batch("decide", old_path, new_path, "--range", "year", "2000", "2030")
    assert output["records"] == 4 and any(note.startswith("old.csv: Left out") for note in output["notes"])
    assert "no record" in batch.run_failing("decide", old_path, "--range", "year", "2000", "2030")


def test_output_reports_column_roles(batch, file_writer):
    path = file_writer("Titel,Inhalt,Year,included\nOwls,They hunt,2020,1\nBats,They fly,2021,0\n")
    output = batch("decide", path, "--title", "Titel", "--abstract", "Inhalt", "--term", "hunt")
    assert output["columns"] == {"Titel": "title", "Inhalt": "abstract", "Year": "year", "included": "label"}
    assert output["hits"] == [1]


def test_detected_encoding_is_reported_and_can_be_overridden(batch):
    detected_output = batch("decide", REGRESSION_DIRECTORY / "one-bad-byte.ris", "--term", "naïve")
    assert any("Windows-1252" in note for note in detected_output["notes"])
    overridden_output = batch(
        "decide", REGRESSION_DIRECTORY / "one-bad-byte.ris", "--term", "naïve", "--encoding", "utf-8"
    )
    assert overridden_output["hits"] == [2] and "record 2" in overridden_output["notes"][0]
    assert batch("decide", REGRESSION_DIRECTORY / "eucjp.csv", "--term", "図書館")["hits"] == [30]


def test_duplicates_within_file_are_reported_and_merged_only_on_request(batch, file_writer):
    path = file_writer("title,year\n" + "Hunting by tawny owls at dusk,2020\nBats,2020\n" * 2)
    output = batch("decide", path)
    assert output["records"] == 4 and "1 = 3, 2 = 4" in output["notes"][0]
    assert batch("decide", path, "--merge-duplicates")["records"] == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("content", [CSV, RIS], ids=["table", "RIS"])
def test_too_many_records_are_rejected_before_reading(batch, file_writer, monkeypatch, content, encoding):
    monkeypatch.setattr(limits, "MAX_RECORDS", 10)
    monkeypatch.setattr(file_io, "read_bytes", lambda file: pytest.fail("it was read"))
    assert "Too many records" in batch.run_failing("decide", file_writer(content * 300, encoding=encoding))
