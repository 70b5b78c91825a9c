"""The matching rules, on invented citations."""

from copy import replace

import pytest

from core.retrieval.duplicates.search import find_duplicate_pairs
from core.retrieval.records import Record
from core.retrieval.retrieval_project import Collection

TITLE = "Evening lamps and haemorrhagic falls in older inpatients"
ARTICLE = Record(
    TITLE,
    authors=("van Example, Anna", "Sämple, Bo", "Model, Dee"),
    year="2017",
    journal="The Journal of Invented Nursing",
    volume="24",
    issue="3",
    pages="431-436",
)
EMPTY_PAGINATION_FIELDS = {"volume": "", "issue": "", "pages": ""}


def classify_pair(first_record, second_record):
    """Return "certain", "possible" or "different", which must not depend on the order of the records."""
    results = [
        [pair.is_certain for pair in find_duplicate_pairs(Collection(records))]
        for records in ((first_record, second_record), (second_record, first_record))
    ]
    assert results[0] == results[1]
    return "different" if not results[0] else "certain" if results[0][0] else "possible"


@pytest.mark.parametrize(
    "changes",
    [
        {"title": f"[{TITLE}]. [Review] [12 refs] [Spanish]", "journal": "J Invent Nurs", "pages": "431-6"},
        {"title": "Evening lamps and hemorrhagic falls in the older inpatient", **EMPTY_PAGINATION_FIELDS},
        {"title": f"{TITLE}.[Erratum appears in J Invent Nurs. 2017;24(5):600]", "pages": "431"},
        {"title": f"Clinical practice: {TITLE}", "authors": ("Example AV", "Saemple B")},
        {"title": "Lámparas y caídas en pacientes mayores"},
        {"year": "2018", "volume": "24 (Pt 3)", "pages": "c431-c436"},
        {"journal": "Kakuu Kango Zasshi"},
        {"volume": "", "pages": "1-6"},
        {"pages": "01-Jun"},
    ],
)
def test_database_conventions_do_not_hide_a_duplicate(changes):
    assert classify_pair(ARTICLE, replace(ARTICLE, **changes)) == "certain"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"journal": "Invented Geriatrics. Conference: 12th Meeting", "volume": "31", "pages": ""}, "different"),
        ({"journal": "Journal of Invented Nursing. Conference: 12th Meeting", "pages": ""}, "possible"),
        ({"issue": "Suppl 1", "pages": "S12"}, "possible"),
        ({"issue": "9", "pages": ""}, "possible"),
        ({"journal": "Journal of Invented Nursing Research", **EMPTY_PAGINATION_FIELDS}, "possible"),
        ({"journal": "", "kind": "THES", **EMPTY_PAGINATION_FIELDS}, "possible"),
        ({"title": f"Erratum: {TITLE}", "issue": "5", "pages": "600"}, "possible"),
        ({"title": f"{TITLE} (vol 24, pg 431, 2017)", **EMPTY_PAGINATION_FIELDS}, "possible"),
        ({"authors": ("Reader, Eve",), "issue": "6", "pages": "790"}, "different"),
        ({"title": "", "pages": "431-436"}, "possible"),
    ],
)
def test_related_publications_are_not_merged(changes, expected):
    assert classify_pair(ARTICLE, replace(ARTICLE, **changes)) == expected


@pytest.mark.parametrize("title", ["Editorial comments for the readers of this journal", "Notes from a country ward"])
@pytest.mark.parametrize("pages", ["", "1", "3-5"])
@pytest.mark.parametrize("changes", [{"issue": "4"}, {"volume": "25"}])
def test_instalments_of_a_column_are_not_merged(title, pages, changes):
    column = replace(ARTICLE, title=title, authors=("Editor, C",), pages=pages)
    assert classify_pair(column, replace(column, **changes)) != "certain"
    assert classify_pair(column, replace(column, title=title.upper())) == "certain"


@pytest.mark.parametrize(
    "endings",
    [("part I", "part II"), ("hepatitis B", "hepatitis C"), ("typical wards", "atypical wards"), ("男性", "女性")],
)
@pytest.mark.parametrize(
    "changes", [{"pages": "S12"}, EMPTY_PAGINATION_FIELDS, {"pages": "", "doi": "10.5555/supplement"}]
)
def test_sibling_abstracts_of_one_team_are_not_merged(endings, changes):
    first_record, second_record = (
        replace(ARTICLE, title=f"{TITLE}: {title_suffix}", **changes) for title_suffix in endings
    )
    is_numbered_series = endings[0] == "part I" and changes is EMPTY_PAGINATION_FIELDS
    assert classify_pair(first_record, second_record) == ("different" if is_numbered_series else "possible")


def test_identical_records_without_titles_are_merged():
    assert classify_pair(replace(ARTICLE, title=""), replace(ARTICLE, title="")) == "certain"


def test_letters_on_one_page_are_not_merged():
    letter = replace(ARTICLE, pages="790-791")
    assert classify_pair(letter, replace(letter, authors=("Reader, Eve",))) == "possible"


def test_different_abstracts_prevent_a_merge_by_title_alone():
    first_record = Record(TITLE, "We counted the falls on twelve wards during a winter. " * 4)
    assert (
        classify_pair(first_record, Record(TITLE, "Background: " + first_record.abstract + "© Publisher")) == "certain"
    )
    assert (
        classify_pair(first_record, Record(TITLE, "Preliminary results suggest that lighting may help. " * 4))
        == "possible"
    )


def test_japanese_names_match_with_or_without_spaces():
    first_record = Record("夜間照明と入院患者の転倒", authors=("山田 太郎", "林 花子"), year="2017", journal="架空看護")
    assert classify_pair(first_record, replace(first_record, authors=("山田太郎", "林花子"))) == "certain"
    assert classify_pair(first_record, replace(first_record, authors=("佐藤一郎",))) == "different"


def test_a_sparse_record_does_not_join_two_works():
    abstract = replace(ARTICLE, journal="Invented Geriatrics", volume="31", pages="S12")
    duplicate_pairs = find_duplicate_pairs(Collection((Record(TITLE), ARTICLE, abstract)))
    assert [(pair.first_position, pair.second_position) for pair in duplicate_pairs if pair.is_certain] == [(0, 1)]
