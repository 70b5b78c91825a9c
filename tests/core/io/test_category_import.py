import pytest

COUNTS = [[50, 3, 1], [20, 5, 4], [10, 6, 8], [1, 2, 12]]
MEMBERSHIP_MARKS = ["××", "×○", "○×", "○○"]
GRADE_NAMES = ["なし", "ややあり", "あり"]


def build_long_csv(header, format_row):
    rows = (
        format_row(index, MEMBERSHIP_MARKS[index], grade, count)
        for index, row in enumerate(COUNTS)
        for grade, count in enumerate(row)
    )
    return "\n".join([header, *rows]) + "\n"


CANONICAL_CSV = build_long_csv(
    "A,B,relevance,count", lambda _, marks, grade, count: f"{marks[0]},{marks[1]},{grade},{count}"
)
INPUT_VARIANTS = {
    "circles": CANONICAL_CSV,
    "ones": CANONICAL_CSV.replace("○", "1").replace("×", "0"),
    "words": CANONICAL_CSV.replace("○", "Yes").replace("×", "NO"),
    "blank for a cross": CANONICAL_CSV.replace("×", ""),
    "named grades": build_long_csv(
        "A,B,関連性,標本", lambda _, marks, grade, count: f"{marks[0]},{marks[1]},{GRADE_NAMES[grade]},{count}"
    ).encode("cp932"),
    "merged cells": build_long_csv(
        "カテゴリー,A,B,関連性,r",
        lambda index, marks, grade, count: (
            f"{',,' if grade else f'S{index},{marks[0]},{marks[1]}'},{GRADE_NAMES[grade]},{count}"
        ),
    )
    + "合計,,,,122\n",
    "wide": "A;B;なし;ややあり;あり\n"
    + "".join(";".join([*marks, *map(str, row)]) + "\n" for marks, row in zip(MEMBERSHIP_MARKS, COUNTS, strict=True)),
    "shuffled": "\n".join([CANONICAL_CSV.split()[0], *CANONICAL_CSV.split()[:0:-1]]),
    "a row for each document": build_long_csv(
        "A,B,relevance", lambda _, marks, grade, count: "\n".join([f"{marks[0]},{marks[1]},{grade}"] * count)
    ),
}


@pytest.mark.parametrize("variant", INPUT_VARIANTS)
def test_each_input_variant_imports_the_same_table(batch, file_writer, variant):
    output = batch("decide", file_writer(INPUT_VARIANTS[variant]))
    assert output["classifiers"] == ["A", "B"]
    assert [category["counts"] for category in output["categories"]] == COUNTS


@pytest.mark.parametrize("name", ["N", "T", "p53", "count", "sample", "probability", "index", "No", "title", "1"])
@pytest.mark.parametrize("variant", ["ones", "wide"])
def test_a_classifier_may_have_any_name(batch, file_writer, name, variant):
    text = INPUT_VARIANTS[variant].replace("○", "1.0").replace("×", "0.0").replace("A", name, 1)
    output = batch("decide", file_writer(text))
    assert output["classifiers"][0].startswith(name)
    assert [category["counts"] for category in output["categories"]] == COUNTS


def test_totals_column_is_not_imported_as_grade(batch, file_writer):
    output = batch("decide", file_writer("A,irrelevant,relevant,n\n0,50,1,51\n1,2,12,14\n"))
    assert [category["counts"] for category in output["categories"]] == [[50, 1], [2, 12]]


def test_table_without_irrelevant_documents_warns(batch, file_writer):
    assert "lowest grade" in batch("decide", file_writer("A,relevant,r_ik\n0,1,5\n1,1,9\n"))["notes"][0]


def test_probabilities_are_used_directly_and_missing_rows_are_zero(batch, file_writer):
    output = batch(
        "decide", file_writer("A,B,relevance,probability\n1,0,0,0.1\n1,0,1,0.01\n0,0,0,89%\n"), "--cost", "0.1"
    )
    assert [category["ratio"] for category in output["categories"]] == [0, None, pytest.approx(0.1), None]
    assert [category["retrieve"] for category in output["categories"]] == [False, False, True, False]
    assert output["query"] == "(A NOT B)"


@pytest.mark.parametrize(
    ("old", "new", "fragments"),
    [
        ("×,○,1,5", "×,?,1,5", ["Line 6", "neither"]),
        ("×,○,1,5", "×,○,1,-5", ["Line 6", "negative"]),
        ("×,○,1,5", "×,○,1,NaN", ["Line 6", "NaN"]),
        ("×,○,1,5", "×,○,lots,5", ["Line 6", "lots"]),
        ("×,○,1,5", "×,○,10,5", ["2 to 10 grades"]),
    ],
)
def test_invalid_input_error_reports_cause_and_location(batch, file_writer, old, new, fragments):
    message = batch.run_failing("decide", file_writer(CANONICAL_CSV.replace(old, new)))
    assert all(fragment in message for fragment in fragments), message


def test_thirteen_classifiers_are_rejected(batch, file_writer):
    text = ",".join(f"T{index}" for index in range(13)) + ",relevance,count\n" + "1," * 13 + "1,5\n"
    assert "limit is 12" in batch.run_failing("decide", file_writer(text))
