"""Exported records as ASReview's own reader loads them."""

import operator
import tempfile
from pathlib import Path

from core.io.export.record_export import export_records
from core.io.records.record_import import read_records
from core.io.records.record_merge import merge_record_files
from core.project.retrieval.defaults import create_blank_retrieval
from core.project.retrieval.editing import judge_record
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed
from tests.benchmarks.peer_environment import run_peer_script
from tests.paths import REGRESSION_DIRECTORY

INVENTED_FILES = ("asreview_plain.csv", "asreview_stale_included.csv", "asreview_year.csv", "ris_in_note.csv")
REJUDGED_COUNT = 3


def list_expected_fields(retrieval):
    """Return each record's title, abstract, year and label, as ASReview should read them."""
    labels = {0: 0, len(retrieval.grades) - 1: 1}
    return [
        [record.title, record.abstract, int(record.year) if record.year.isdecimal() else None, labels.get(grade)]
        for record, grade in zip(retrieval.collection.records, retrieval.collection.grades.tolist(), strict=True)
    ]


def run_section(data_directory):
    sources = [*sorted((data_directory / "exports").iterdir()), data_directory / "records" / "Nagtegaal_2019.csv"]
    sources += [REGRESSION_DIRECTORY / name for name in INVENTED_FILES]
    expected, paths = [], []
    with tempfile.TemporaryDirectory() as output_directory:
        for source in sources:
            retrieval = merge_record_files(create_blank_retrieval(), [read_records(source)]).retrieval
            for record_index, grade in enumerate(retrieval.collection.grades[:REJUDGED_COUNT].tolist()):
                retrieval = judge_record(
                    retrieval, record_index, 0 if grade > 0 else len(retrieval.grades) - 1, "picked"
                )
            expected.append(list_expected_fields(retrieval))
            for suffix in ("csv", "ris"):
                paths.append(Path(output_directory, f"{source.name}.{suffix}"))
                export_records(paths[-1], retrieval, range(len(retrieval.collection.records)))
        version, files = run_peer_script("asreview_reader.py", paths=[str(path) for path in paths])
    yield "## Exports in ASReview (`asreview_exports`)"
    yield (
        f"Each file is imported, its first {REJUDGED_COUNT} records are given new judgements, and it is exported. The "
        f"counts are the records whose title, abstract, year and label ASReview {version}'s reader then has right. "
        f"The last {len(INVENTED_FILES)} files are invented."
    )
    rows = []
    for source, records, *loaded_record_lists in zip(sources, expected, files[::2], files[1::2], strict=True):
        counts = [sum(map(operator.eq, records, actual, strict=True)) for actual in loaded_record_lists]
        rows.append(
            [
                source.name,
                f"{len(records):,}",
                *(mark_if_missed(f"{count:,}", count == len(records)) for count in counts),
            ]
        )
    yield format_markdown_table(["File", "Records", "From CSV", "From RIS"], rows)
