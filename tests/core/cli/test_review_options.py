"""The options of `screen` for search updates and a review's exports."""

import csv
import json

import pytest

from core.common.messages import InputError
from core.io.project import project_file
from core.io.records.record_import import read_records
from core.retrieval.searches import Search, parse_search_date
from tests.paths import SAMPLE_DIRECTORY
from tests.simulated_exports import simulate_work, write_export


def test_update_gives_the_diagram_for_an_update_and_a_search_log(batch, file_writer, tmp_path):
    rows = "".join(f"{simulate_work(n).title},{simulate_work(n).doi},2020,{int(n < 2)}\n" for n in range(10))
    screened_path = file_writer("title,doi,year,verdict\n" + rows)
    update_paths = [write_export(tmp_path / f"{n}.ris", range(n, n + 4), "Embase <1974 to 2027>") for n in (8, 12)]
    arguments = "screen", screened_path, "--label", "verdict"
    counts = batch(*arguments)["prisma"]
    assert [counts[key] for key in ("identified", "screened", "excluded", "sought", "previous")] == [10, 10, 8, 2, None]

    log_path = tmp_path / "log.csv"
    output = batch(*arguments, "--update", update_paths[0], "--update", update_paths[1], "--search-log", log_path)
    counts = output["prisma"]
    assert counts["sources"] == [{"name": "Embase", "kind": "database", "records": 8}]
    assert (counts["duplicates"], counts["unscreened"], counts["previous"]["awaiting"]) == (2, 6, 2)
    assert sorted(output["next"]) == list(range(11, 17))
    log_rows = csv.DictReader(log_path.read_text(encoding="utf-8-sig").splitlines())
    assert [(row["Round"], row["Records"]) for row in log_rows] == [("Original search", "10"), *[("Update 1", "4")] * 2]


@pytest.mark.parametrize(
    ("database", "expected"),
    [
        ("Ovid MEDLINE(R) ALL <1946 to March 01, 2026>", Search("MEDLINE", "Ovid")),
        ("ClinicalTrials.gov", Search("ClinicalTrials.gov", kind="register")),
        ("", Search()),
    ],
)
def test_database_is_read_from_the_export(tmp_path, database, expected):
    assert read_records(write_export(tmp_path / "a.ris", range(3), database)).search == expected


def test_export_of_several_databases_names_none(tmp_path, file_writer):
    texts = [write_export(tmp_path / "a.ris", range(3), name).read_text("utf-8") for name in ("ERIC", "Scopus")]
    assert read_records(file_writer("\n".join(texts), "mixed.ris")).search == Search()


def test_search_dates_are_normalised_or_refused():
    assert {parse_search_date(text) for text in ("2026-03-01", "2026/3/1", "２０２６年３月１日")} == {"2026-03-01"}
    for text in ("1/3/2026", "2026-02-30", "March"):
        with pytest.raises(InputError, match="is not a date"):
            parse_search_date(text)


def test_format_2_records_know_their_sources(file_writer):
    header_line, *record_lines = (SAMPLE_DIRECTORY / "version-2-study.kakushin").read_text("utf-8").splitlines()
    header = json.loads(header_line)
    header["project"]["search"]["collection"]["sources"] = [
        {"name": "a.ris", "count": 2, "left_out": 1},
        {"name": "b.ris", "count": 3, "duplicates": 1},
    ]
    path = file_writer("\n".join([json.dumps(header), *record_lines]), "old.kakushin")
    records = project_file.load_project(path).retrieval.collection.records
    assert [record.source_indices for record in records] == [(0,), (1,), (1,)]
