"""Citations inside table cells, and the properties of exports that ASReview, Excel and Zotero depend on."""

import codecs
import csv
import html
import io
import re
from copy import replace

import pytest
import rispy

from core.io.export.record_export import export_records
from core.io.records.record_import import RecordImportOptions, read_records
from core.io.records.record_merge import merge_record_files
from core.project.retrieval import editing
from core.project.retrieval.defaults import create_blank_retrieval
from core.retrieval.records import Record
from core.retrieval.retrieval_project import Collection
from tests.paths import REGRESSION_DIRECTORY

CITATIONS = {
    "RIS": "TY  - JOUR\nTI  - Another paper\nER  - \n",
    "tight RIS": "TY- JOUR\nTI- Another paper\nER- \n",
    "PubMed": "PMID- 123\nTI  - Another paper\n",
    "Web of Science": "PT J\nTI Another paper\nER\n",
    "Ovid": "<1>\nVN  - Ovid Technologies\nTI  - Another paper\n",
    "Ovid in words": "<1>\nTitle\n  Another paper\n",
    "EndNote": "%0 Journal Article\n%T Another paper\n",
    "RefWorks": "RT Journal Article\nT1 Another paper\n",
    "BibTeX": '@article{doe2020,\n title="Another paper"\n}\n',
}


def import_search(path, label=None):
    return merge_record_files(create_blank_retrieval(), [read_records(path, label)]).retrieval


def export_all(search, path):
    export_records(path, search, range(len(search.collection.records)))
    return path


def read_csv_columns(path):
    """Read `path` as ASReview does: as UTF-8 with the BOM kept, and with lowercase headers."""
    header, *rows = csv.reader(io.StringIO(path.read_bytes().decode("utf-8"), newline=""))
    names = [name.strip().lower() for name in header]
    assert len(set(names)) == len(names)
    return dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))


@pytest.mark.parametrize("name", ["ris_in_note.csv", "bibtex_in_note.csv"])
def test_batch_reads_all_rows_of_a_table_with_a_citation_in_a_cell(batch, name):
    output = batch("screen", REGRESSION_DIRECTORY / name)
    assert (output["records"], output["judged"]) == (100, 100)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("title_header", ["title", "Name of the paper"])
@pytest.mark.parametrize("format_name", CITATIONS)
def test_a_citation_in_a_cell_does_not_select_the_format(file_writer, format_name, title_header, delimiter):
    citation, text = CITATIONS[format_name], io.StringIO()
    assert [record.title for record in read_records(file_writer(citation)).records] == ["Another paper"]
    rows = [[title_header, "notes"], ["Owls", f"See:\n{citation}"], ["Bats", citation], ["Moths", "None"]]
    csv.writer(text, delimiter=delimiter).writerows(rows)
    records = read_records(
        file_writer(text.getvalue()), options=RecordImportOptions(columns={"title": title_header})
    ).records
    assert [record.title for record in records] == ["Owls", "Bats", "Moths"]


def test_an_unquoted_title_that_matches_a_signature_is_a_row(file_writer):
    records = read_records(file_writer("title,abstract\nRT Inhibitors in mice,Some text\nOwls,More text\n")).records
    assert [record.title for record in records] == ["RT Inhibitors in mice", "Owls"]


@pytest.mark.parametrize(
    "text", ['"unclosed phrase\n\n' + CITATIONS["RIS"], '@article{key, title="Another paper", year="2020"}']
)
def test_quotation_marks_do_not_hide_a_tagged_file(file_writer, text):
    assert [record.title for record in read_records(file_writer(text)).records] == ["Another paper"]


def test_csv_has_a_bom_for_excel_that_does_not_join_the_title_header(batch, tmp_path):
    batch("screen", REGRESSION_DIRECTORY / "asreview_plain.csv", "--judgements", path := tmp_path / "out.csv")
    columns = read_csv_columns(path)
    assert path.read_bytes().startswith(codecs.BOM_UTF8 + b"kakushin_record,title,")
    assert columns["title"] == ["Lantern drills", "Kettle timing", "Title only record"]
    assert (columns["\ufeffkakushin_record"], columns["asreview_label"]) == (["1", "2", "3"], ["1", "0", ""])


def test_csv_has_no_included_column_and_restores_it_on_import(tmp_path):
    search = import_search(REGRESSION_DIRECTORY / "asreview_stale_included.csv", "second_pass")
    columns = read_csv_columns(path := export_all(search, tmp_path / "out.csv"))
    assert "included" not in columns and columns["asreview_label"] == ["1", "0", "1", ""]
    collection = import_search(path).collection
    assert (collection.records, collection.grades.tolist()) == (search.collection.records, [1, 0, 1, -1])


def test_csv_headers_are_unique_in_lowercase(tmp_path):
    records = (Record("Owls", year="2020", other=((" Included", "1"), ("Year", "second"), ("group_id", "7"))),)
    columns = read_csv_columns(
        export_all(replace(create_blank_retrieval(), collection=Collection(records)), tmp_path / "a.csv")
    )
    assert columns["year"] == ["2020"] and not {"included", "group_id"} & set(columns)


@pytest.mark.parametrize("suffix", ["csv", "ris"])
def test_only_integer_years_are_exported_as_years_and_others_import_again(tmp_path, suffix):
    path = export_all(import_search(REGRESSION_DIRECTORY / "asreview_year.csv"), tmp_path / f"out.{suffix}")
    if suffix == "csv":
        years = read_csv_columns(path)["year"]
    else:
        years = [entry.get("year", "") for entry in rispy.load(path, encoding="utf-8")]
    assert years == ["", "2021", "2022"]
    records = read_records(path).records
    assert [record.year for record in records] == ["in press", "2021", "2022"] and "year" not in dict(records[0].other)


@pytest.mark.parametrize("line_break", ["\n", "\r", "\r\n", "\v", "\f", "\x85", "\u2028"])
def test_a_line_break_in_any_field_stays_inside_its_ris_value(tmp_path, line_break):
    text = f"Owls{line_break}ER  - {line_break}TY  - BOOK"
    fields = dict.fromkeys(["title", "abstract", "year", "journal", "doi", "volume", "issue", "pages", "issn"], text)
    record = Record(**fields, authors=(text,), keywords=(text,), other=(("N1", text), (text, text)))
    search = editing.annotate_record(
        replace(create_blank_retrieval(), collection=Collection((record,))), 0, note=text, reason=text
    )
    path = export_all(search, tmp_path / "out.ris")
    assert all(re.match("[A-Z][A-Z0-9]  - |$", line) for line in path.read_text("utf-8").splitlines())
    assert [entry["title"] for entry in rispy.load(path, encoding="utf-8")] == ["Owls ER  -  TY  - BOOK"]
    assert len(read_records(path).records) == 1


def test_batch_reads_all_judgements_from_zotero_notes(batch):
    assert batch("screen", REGRESSION_DIRECTORY / "zotero_notes.ris")["judged"] == 3
    assert read_records(REGRESSION_DIRECTORY / "zotero_notes.ris").judgements.grade_codes == "201-"


@pytest.mark.parametrize("suffix", ["ris", "csv"])
@pytest.mark.parametrize("template", ["<p>{}</p>", '<div data-schema-version="9"><p>{}</p>\n</div>'])
def test_grades_order_notes_and_reasons_survive_html_notes(file_writer, tmp_path, template, suffix):
    search = import_search(file_writer("title,Cited by,label\nOwls,12,2\nBats,30,0\nMoths,11,1\n"))
    search = editing.annotate_record(search, 1, note="n < 5 & p > 0.1\n要確認", reason="Wrong species")
    ris_entries = rispy.load(export_all(search, tmp_path / "out.ris"), encoding="utf-8")
    for entry in ris_entries:
        entry["notes"] = [template.format(html.escape(note, quote=False)) for note in entry["notes"]]
    text = io.StringIO()
    if suffix == "ris":
        rispy.dump(ris_entries, text)
    else:
        csv.writer(text).writerows(
            [["Title", "Notes"], *([ris_entry["title"], "; ".join(ris_entry["notes"])] for ris_entry in ris_entries)]
        )
    collection = import_search(file_writer(text.getvalue())).collection
    assert list(collection.log) == [search.collection.get_judgement(record) for record in range(3)]
    if suffix == "ris":
        assert [record.other for record in collection.records] == [record.other for record in search.collection.records]
