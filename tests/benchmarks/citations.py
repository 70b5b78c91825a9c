"""Round-trip real database exports to RIS and compare their citation fields using independent parsers."""

import csv
import html
import re
import tempfile
from pathlib import Path

import rispy
from python_calamine import CalamineWorkbook

from core.io.export.record_export import export_records
from core.io.records.record_import import read_records
from core.io.records.record_merge import merge_record_files
from core.project.retrieval.defaults import create_blank_retrieval
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed

FIELDS = ("title", "abstract", "authors", "year", "journal", "volume", "issue", "pages", "issn", "doi", "pmid")


def read_ris(path):
    return rispy.load(path, encoding="utf-8-sig")


def read_web_of_science(path):
    return rispy.load(path, encoding="utf-8-sig", implementation=rispy.WokParser, skip_unknown_tags=True)


def read_pubmed(path):
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        entry = {}
        for tag, value in re.findall(r"(?m)^(\w+) *- (.*)", block.replace("\n      ", " ")):
            entry.setdefault(tag, []).append(value)
        yield entry | {"DOI": [article_id for article_id in entry["AID"] if "[doi]" in article_id]}


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_embase(path):
    header, *rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()[3:]
    return [dict(zip(header, row, strict=True)) for row in rows]


# Each file's reader and its keys for FIELDS; "+" joins two keys, and "-" marks a missing field.
EXPORT_FORMATS = {
    "scopus.ris": (
        read_ris,
        "title,abstract,authors,year,secondary_title,volume,number,start_page+end_page,issn,doi,custom2",
    ),
    "eric_ovid.ris": (
        read_ris,
        "primary_title,notes_abstract,first_authors,publication_year,alternate_title3,volume,number,"
        "start_page+end_page,issn,doi,-",
    ),
    "pubmed_medline_named_ris.ris": (read_pubmed, "TI,AB,FAU,DP,JT,VI,IP,PG,IS,DOI,PMID"),
    "WoS_ciw_example.ciw": (
        read_web_of_science,
        "document_title,abstract,authors,publication_year,publication_name,volume,issue,beginning_page+ending_page,"
        "issn+eissn,doi,pubmed_id",
    ),
    "scopus.csv": (
        read_csv,
        "Title,Abstract,Authors,Year,Source title,Volume,Issue,Page start+Page end,ISSN,DOI,PubMed ID",
    ),
    "rayyan.csv": (read_csv, "title,abstract,authors,year,journal,volume,issue,pages,issn,doi,pubmed_id"),
    "embase.xlsx": (
        read_embase,
        "Title,Abstract,Author Names,Publication Year,Source title,Volume,Issue,First Page+Last Page,ISSN,DOI,"
        "Medline PMID",
    ),
}
RIS_FIELD_MAPPING = (
    "title,abstract,authors,year,secondary_title,volume,number,start_page+end_page,issn,doi,accession_number"
)


def normalise_field(field, field_values):
    """Normalise `field_values` for comparison, ignoring separators, markup and number formatting."""
    text = " ".join(
        str(item).removesuffix(".0") for value in field_values for item in (value if type(value) is list else [value])
    )
    if field == "year":
        return text[:4]
    if field == "doi":
        return text.split()[:1]
    if field == "issn":
        return set(re.findall(r"\d{7}[\dX]", text.replace("-", "")))
    if field == "pages":
        page_numbers = re.findall(r"\w+", text)
        return {*page_numbers[:1], *(page_numbers[0][: -len(last_page)] + last_page for last_page in page_numbers[1:])}
    if field == "authors":
        text = text.replace(" and ", " ")
    return re.sub(r"\W", "", re.sub(r"</?\w+>", "", html.unescape(text)))


def extract_citation(entry, field_mapping):
    return {
        field: normalise_field(field, [entry[key] for key in keys.split("+") if entry.get(key)])
        for field, keys in zip(FIELDS, field_mapping.split(","), strict=True)
    }


def compare_round_trip(path, output_path):
    """Return the counts of records, original fields and matching fields, and the maximum notes per record."""
    reader, field_mapping = EXPORT_FORMATS[path.name]
    retrieval = merge_record_files(create_blank_retrieval(), [read_records(path)]).retrieval
    export_records(output_path, retrieval, range(len(retrieval.collection.records)))
    exported_entries, field_matches = read_ris(output_path), []
    for original_entry, exported_entry in zip(reader(path), exported_entries, strict=True):
        exported_citation = extract_citation(exported_entry, RIS_FIELD_MAPPING)
        field_matches += [
            exported_citation[field] == value
            for field, value in extract_citation(original_entry, field_mapping).items()
            if value
        ]
    return (
        len(exported_entries),
        len(field_matches),
        sum(field_matches),
        max(len(entry.get("notes", ())) for entry in exported_entries),
    )


def run_section(data_directory):
    yield "## Citations through an import and an export (`citations`)"
    yield (
        "Each database's export is imported, written as RIS, and read by rispy. The title, abstract, authors, year, "
        "journal, volume, issue, pages, ISSN, DOI and PMID are compared with the original's, as rispy or a plain "
        "reader finds them, apart from separators and markup. The target is all of them."
    )
    rows = []
    with tempfile.TemporaryDirectory() as temporary_directory:
        for name in EXPORT_FORMATS:
            record_count, field_count, match_count, max_note_count = compare_round_trip(
                data_directory / "exports" / name, Path(temporary_directory) / "out.ris"
            )
            rows.append(
                [
                    name,
                    record_count,
                    field_count,
                    mark_if_missed(str(match_count), match_count == field_count),
                    max_note_count,
                ]
            )
    yield format_markdown_table(["File", "Records", "Fields", "The same", "Most notes in a record"], rows)
