from copy import replace

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from core.common.messages import InputError
from core.io.export.record_export import export_records
from core.io.records.judgements import ImportedJudgements
from core.io.records.record_import import read_records
from core.io.records.record_merge import merge_record_files
from core.project.retrieval.defaults import create_blank_retrieval, create_default_grades
from core.retrieval.records import Record
from core.retrieval.retrieval_project import Collection
from tests.simulated import make_judgement_log, make_table_retrieval

EXPECTED_FIELDS = [
    ("Queues at the loan desk of a library", "We time them.", ("queue", "loan"), "2019"),
    ("図書館の閲覧席", "利用を調べた。", (), "2020"),
]
RIS = """TY  - JOUR
TI  - Queues at the loan desk
  of a library
AB  - We time them.
KW  - queue
KW  - loan
PY  - 2019///
ER  -

TY  - JOUR
TI  - 図書館の閲覧席
AB  - 利用を調べた。
PY  - 2020
ER  -
"""
CSV = "Title,Abstract,Keywords,Year\n" + "".join(
    f"{title},{abstract},{'; '.join(keywords)},{year}\n" for title, abstract, keywords, year in EXPECTED_FIELDS
)
INPUT_VARIANTS = {
    "RIS": RIS,
    "RIS with a BOM and CRLF": "\ufeff" + RIS.replace("\n", "\r\n"),
    "RIS in Shift-JIS": RIS.encode("cp932"),
    "RIS with no space before the dash": RIS.replace("  -", "-"),
    "RIS from Ovid": "<1. >\n" + RIS.replace("TI ", "T1 ").replace("AB ", "N2 "),
    "PubMed": "PMID- 1\nTI  - Queues at the loan desk\n      of a library\nAB  - We time them.\nOT  - "
    "queue\nOT  - loan\n"
    "DP  - 2019 Mar\n\nPMID- 2\nTI  - 図書館の閲覧席\nAB  - 利用を調べた。\nDP  - 2020\n",
    "Web of Science": "FN Export\nVR 1.0\nPT J\nTI Queues at the loan desk\n   of a library\nAB We time them.\n"
    "DE queue; loan\nPY 2019\nER\n\nPT J\nTI 図書館の閲覧席\nAB 利用を調べた。\nPY 2020\nER\n\nEF\n",
    "CSV": CSV,
    "TSV in UTF-16": CSV.replace(",", "\t").encode("utf-16"),
}


INPUT_VARIANTS["Web of Science with CR"] = INPUT_VARIANTS["Web of Science"].replace("\n", "\r")


def read_main_fields(path):
    return [(record.title, record.abstract, record.keywords, record.year) for record in read_records(path).records]


@pytest.mark.parametrize("variant", INPUT_VARIANTS)
def test_each_format_is_recognised_by_content(file_writer, variant):
    assert read_main_fields(file_writer(INPUT_VARIANTS[variant], "export.ris")) == EXPECTED_FIELDS


def test_imports_workbook_with_header_below_first_row(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["SEARCH QUERY", "library"])
        for index, line in enumerate(CSV.splitlines()):
            sheet.write_row(index + 3, 0, line.split(","))
    assert read_main_fields(tmp_path / "a.xlsx") == EXPECTED_FIELDS


def test_abstracts_full_of_numbers_are_not_split_at_spaces(file_writer):
    assert read_main_fields(file_writer("title,abstract\n" + "Trial 1,1 2 3 4 5 6 7 8 9\n" * 30))[0][:2] == (
        "Trial 1",
        "1 2 3 4 5 6 7 8 9",
    )


def test_a_wrapped_line_that_resembles_a_tag_stays_in_its_abstract(file_writer):
    record_fields = read_main_fields(file_writer(RIS.replace("We time them.", "We took\nT1- and T2-weighted images.")))
    assert record_fields[0][1] == "We took T1- and T2-weighted images."


def test_malformed_record_is_imported_and_reported(file_writer):
    record_file = read_records(file_writer(RIS.replace("ER  -\n\n", "", 1) + "TY  - JOUR\nPY  - 2021\nER  -\n"))
    assert len(record_file.records) == 3
    assert ["record 1" in record_file.errors[0], "record 3" in record_file.errors[1]] == [True, True]


@pytest.mark.parametrize(
    ("content", "grade_codes"),
    [
        ("title,label_included\nOne,1\nTwo,\nThree,0\n", "1-0"),
        ("title,label\nOne,1.0\nTwo,0E+00\n", "10"),
        ("title,関連性\nOne,あり\nTwo,ややあり\nThree,なし\n", "210"),
        (
            RIS.replace("PY  - 2020", "N1  - ASReview_irrelevant")
            + RIS.replace("PY  - 2020", "N1  - ASReview_relevant"),
            "-0-1",
        ),
        (
            "title,notes\n"
            + "".join(
                f'Ab,"RAYYAN-INCLUSION: {{""R""=>""{decision}""}}"\n' for decision in ("Included", "Maybe", "Excluded")
            )
            + "Cd,\n",
            "210-",
        ),
    ],
    ids=range(5),
)
def test_judgements_are_read_and_blank_is_unjudged(file_writer, content, grade_codes):
    assert read_records(file_writer(content)).judgements.grade_codes == grade_codes


def test_invalid_grade_label_is_rejected(file_writer):
    with pytest.raises(InputError, match=r"Record 2.*perhaps"):
        read_records(file_writer("title,label\nOne,1\nTwo,perhaps\n"))


def test_duplicates_across_files_are_merged_and_reported(file_writer):
    second_csv = "title,year,doi,label\nQUEUES at the loan-desk of a library.,2019,10.1000/a,1\nAnother,2020,,0\n"
    merge_result = merge_record_files(
        create_blank_retrieval(),
        [read_records(file_writer(RIS, "a.ris")), read_records(file_writer(second_csv, "b.csv"))],
    )
    assert (
        ImportedJudgements.from_retrieval(merge_result.retrieval).grade_codes,
        merge_result.retrieval.collection.records[0].doi,
    ) == ("1-0", "10.1000/a")
    assert ["b.csv, record 1" in message for message in merge_result.duplicate_notes] == [True]


def test_records_with_different_dois_are_not_merged(file_writer):
    text = "title,doi\nA long and distinctive title here,10.1000/{}\n"
    files = [read_records(file_writer(text.format(name), f"{name}.csv")) for name in "ab"]
    assert len(merge_record_files(create_blank_retrieval(), files).retrieval.collection.records) == 2


FIELD_TEXTS = (
    st.text("ab =+-@'\",>$\\図é1|", min_size=1, max_size=12).map(lambda text: " ".join(text.split())).filter(bool)
)
RECORD_STRATEGY = st.builds(
    Record,
    FIELD_TEXTS.map("{} title".format),
    FIELD_TEXTS | st.just(""),
    st.lists(FIELD_TEXTS, max_size=2).map(tuple),
    st.lists(FIELD_TEXTS, max_size=2).map(tuple),
    st.sampled_from(["", "1999"]),
    FIELD_TEXTS,
    st.sampled_from(["", "10.1000/x"]),
    st.dictionaries(st.sampled_from(["N1", "UR", "Cited by"]), FIELD_TEXTS).map(
        lambda pairs: tuple(sorted(pairs.items()))
    ),
    kind=st.sampled_from(["JOUR", "CHAP"]),
)


@pytest.mark.parametrize("suffix", ["ris", "csv"])
@given(pairs=st.lists(st.tuples(RECORD_STRATEGY, st.sampled_from("-012")), min_size=1, max_size=5))
def test_exported_records_round_trip(tmp_path_factory, suffix, pairs):
    records, grade_codes = zip(*pairs, strict=True)
    retrieval = replace(
        make_table_retrieval([[0] * 3] * 2), collection=Collection(records, make_judgement_log(grade_codes))
    )
    path = tmp_path_factory.getbasetemp() / f"retrieved.{suffix}"
    export_records(path, retrieval, range(len(records)))
    reimported_retrieval = merge_record_files(create_blank_retrieval(), [read_records(path)]).retrieval
    assert (reimported_retrieval.collection.records, reimported_retrieval.collection.log) == (
        records,
        retrieval.collection.log,
    )
    assert reimported_retrieval.grades == create_default_grades(3)


def test_too_many_records_are_rejected(file_writer):
    with pytest.raises(InputError, match="200,000"):
        read_records(file_writer("title,year\n" + "Some title,2020\n" * 200_001))
