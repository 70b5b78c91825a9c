"""Inferred import settings must be consistent with the values and be reported; ambiguous input raises an error."""

import io
import json

import pytest
import xlsxwriter

from core.common import limits
from core.common.messages import InputError
from core.io.tables import sheets
from tests.core.io.test_count_import import CANONICAL_CSV, ROWS, build_counts_csv, build_trials_csv
from tests.paths import REGRESSION_DIRECTORY


def count_trials(curves):
    return sum(row.greater + row.less + (row.equal or 0) for curve in curves for row in curve.counts.rows)


@pytest.mark.parametrize(
    ("arguments", "titles", "trial_count", "first_row", "expected_text"),
    [
        ("wrong-counts.csv", ["wrong-counts"], 600, (1, 25, 75), ""),
        ("constant-contrast.csv --task 2afc", ["constant-contrast"], 50, (0.1, 5, 5), ""),
        ("observers-pooled.csv --level curDur --response RP", ["1, A", "2, A", "1, B", "2, B"], 200, (1, 1, 9), ""),
        ("timeout.csv", ["timeout"], 45, (1, 1, 8), "5 rows"),
        ("palamedes.csv --task 2afc", ["palamedes"], 600, (0.01, 52, 48), ""),
        ("eprime-log.txt", ["eprime-log"], 12, (0.1, 2, 2), "UTF-16"),
        ("hidden-sheet.xlsx", ["hidden-sheet"], 50, (-2, 1, 9), ""),
        ("hidden-sheet.xlsx --sheet old", ["hidden-sheet"], 50, (8, 1, 9), ""),
        ("cp1252-degrees.csv", ["5°", "10°"], 100, (1, 1, 9), "Windows-1252"),
        ("sjis-groups.csv", ["A群", "B群"], 100, (1, 1, 9), "Shift-JIS"),
        ("sjis-groups.csv --encoding cp1252", ["AŒQ", "BŒQ"], 100, (1, 1, 9), ""),
        ("thousands-levels.csv --decimal comma", ["thousands-levels"], 100, (500, 2, 18), ""),
        ("equal-counts.csv", ["equal-counts"], 140, (-3, 0, 18), ""),
        ("pooled.csv --by cond --pool", ["A", "B"], 4320, (-4, 0, 240), "added together"),
    ],
)
def test_regression_files_import_correctly(study_importer, arguments, titles, trial_count, first_row, expected_text):
    name, *options = arguments.split()
    study, notes = study_importer(REGRESSION_DIRECTORY / name, *options)
    row = study.curves[0].counts.rows[0]
    assert ([curve.title for curve in study.curves], count_trials(study.curves)) == (titles, trial_count)
    assert (row.level, row.greater, row.less) == first_row
    assert expected_text in notes if expected_text else not notes


@pytest.mark.parametrize(
    ("command", "name", "fragments"),
    [
        ("fit", "thousands-levels.csv", ["Line 4", "1000 or 1", "--decimal"]),
        ("fit", "error-row.xlsx", ["Line 4", "level", "#REF!"]),
        ("fit", "error-condition.xlsx", ["Lines 7", "condition", "#N/A"]),
        ("decide", "open-quote.csv", ["Line 3", "quotation"]),
    ],
)
def test_ambiguous_or_invalid_files_are_rejected(batch, command, name, fragments):
    message = batch.run_failing(command, REGRESSION_DIRECTORY / name)
    assert all(fragment in message for fragment in fragments), message


def test_totals_row_is_not_imported_as_record(batch):
    batch_output = batch("decide", REGRESSION_DIRECTORY / "total-row.csv")
    assert (batch_output["records"], len(batch_output["grades"])) == (10, 2)


def test_unlabelled_totals_row_is_skipped(row_importer, file_writer):
    assert row_importer(file_writer(CANONICAL_CSV + ",46,34\n")) == {"data": ROWS}


def test_error_cell_location_is_correct_in_offset_table(batch, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        for index, row in enumerate([("level", "greater", "less"), *ROWS]):
            sheet.write_row(index + 2, 3, row)
        sheet.write_formula(4, 5, "=1/0", value="#DIV/0!")
    assert "Line 5: Column “less”: The cell holds the error #DIV/0!" in batch.run_failing("fit", tmp_path / "a.xlsx")


@pytest.mark.parametrize("row_ending", ['5" long,0', 'of 5",0'])
def test_unbalanced_quote_closed_in_later_row_is_rejected(row_ending):
    with pytest.raises(InputError, match="Line 2: a quotation"):
        sheets.parse_text_sheet(f'title,abstract,label\nA,"Starts,1\nB,Text,0\nC,{row_ending}\n')


def test_a_cell_may_hold_line_breaks_and_separators():
    sheet = sheets.parse_text_sheet('title,abstract,label\nA,"One, two\nthree, ""four""" ,1\n"B" side,Text,0\n')
    assert [sheet.get_row(1), sheet.get_row(2)] == [["A", 'One, two\nthree, "four"', "1"], ["B side", "Text", "0"]]


def test_output_reports_column_roles(batch, file_writer):
    arguments = (
        "fit",
        file_writer(build_counts_csv("x,correct,n", lambda x, greater_count, _: f"{x},{greater_count},20")),
        "--task",
        "8afc",
        "--no-checks",
    )
    batch_output = batch(*arguments)
    assert (batch_output["columns"], batch_output["notes"]) == ({"x": "level", "correct": "greater", "n": "trials"}, [])
    assert "level “x”; greater “correct”; trials “n”" in batch.run_text(*arguments)


def test_participant_column_is_not_inferred_as_trial_count(row_importer, file_writer):
    text = build_trials_csv("N,level,correct", "1,{},{}", 1, 0) + build_trials_csv("", "2,{},{}", 1, 0)
    assert row_importer(file_writer(text)) == {"1": ROWS, "2": ROWS}


def test_unused_count_column_is_reported(study_importer, file_writer):
    assert (
        "“blinks”"
        in study_importer(
            file_writer(
                build_counts_csv(
                    "level,greater,less,blinks",
                    lambda x, greater_count, less_count: f"{x},{greater_count},{less_count},{greater_count % 4}",
                )
            )
        )[1]
    )
    assert not study_importer(
        file_writer(
            build_counts_csv(
                "level,greater,less,total", lambda x, greater_count, less_count: f"{x},{greater_count},{less_count},20"
            )
        )
    )[1]


@pytest.mark.parametrize("marker", ["-", "none"])
def test_ambiguous_missing_value_marker_requires_option(batch, row_importer, file_writer, marker):
    path = file_writer(build_trials_csv("level,response", "{},{}", "seen", marker))
    assert "the other answer or no answer" in batch.run_failing("fit", path)
    assert (
        row_importer(path, "--positive", "seen")
        == row_importer(path, "--recode", "response", marker, "no")
        == {"data": ROWS}
    )
    assert row_importer(path, "--missing", marker) == {"data": [(x, greater_count, 0) for x, greater_count, _ in ROWS]}


def test_inferred_roles_that_invalidate_most_rows_raise_error(batch, file_writer):
    message = batch.run_failing(
        "fit", file_writer(build_counts_csv("level,correct,n", lambda x, greater_count, _: f"{x},{greater_count},5"))
    )
    assert "Most rows do not fit" in message and "more than the total" in message


@pytest.mark.parametrize(
    ("responses", "options", "task", "expected_row"),
    [
        (["longer", "equal", "shorter"], [], "three-answers", (3, 1, 2, "", "")),
        (["longer", "same", "shorter"], ["--positive", "shorter"], "three-answers", (1, 3, 2, "", "")),
        (["second", "same", "first"], ["--positive", "second"], "three-answers", (3, 1, 2, "", "")),
        (["長い", "等しい", "短い"], [], "three-answers", (3, 1, 2, "", "")),
        (["1", "0", "-1"], ["--task", "three-answers"], "three-answers", (3, 1, 2, "", "")),
        (["greater", "probably greater", "probably less", "less"], [], "four-answers", (4, 1, "", 3, 2)),
        (["4", "3", "2", "1"], ["--task", "four-answers"], "four-answers", (4, 1, "", 3, 2)),
        (["Same", "Different"], [], "simultaneity", (2, 1, "", "", "")),
    ],
)
def test_imports_multi_category_responses_as_trials_and_counts(
    study_importer, file_writer, responses, options, task, expected_row
):
    counts = range(len(responses), 0, -1)
    texts = [
        "level,response\n"
        + "".join(
            f"{x},{response}\n" * count for x in (1, 2, 3) for response, count in zip(responses, counts, strict=True)
        )
    ]
    if not options:
        texts.append(
            f"level,{','.join(responses)}\n" + "".join(f"{x},{','.join(map(str, counts))}\n" for x in (2, 4, 8))
        )
    for text in texts:
        study, _ = study_importer(file_writer(text), *options)
        first_row = study.curves[0].counts.rows[0]
        assert (
            first_row.greater,
            first_row.less,
            first_row.equal,
            first_row.probably_greater,
            first_row.probably_less,
        ) == expected_row
        assert study.model.task == task


def test_ternary_numeric_responses_require_task_option(batch, file_writer):
    assert "Choose the one" in batch.run_failing(
        "fit", file_writer("level,response\n" + "1,1\n1,1\n2,0\n2,0\n3,-1\n" * 9)
    )


def test_less_count_is_derived_from_greater_equal_and_total(study_importer, file_writer):
    study, _ = study_importer(
        file_writer("x,a,b,c\n1,2,3,10\n2,6,3,10\n"), "--level", "x", "--greater", "a", "--equal", "b", "--trials", "c"
    )
    assert [(row.greater, row.equal, row.less) for row in study.curves[0].counts.rows] == [(2, 3, 5), (6, 3, 1)]


def test_imports_jspsych_json(row_importer, file_writer):
    trial_records = [
        {"level": x, "correct": index < greater_count, "rt": None}
        for x, greater_count, _ in ROWS
        for index in range(20)
    ]
    assert row_importer(file_writer(json.dumps([{"view_history": [1]}, *trial_records]), "data.json")) == {"data": ROWS}


def test_eprime_trials_inherit_block_values(row_importer, file_writer):
    def build_log_frame(depth, **frame_fields):
        fields = "".join(f"{name}: {value}\n" for name, value in frame_fields.items())
        return f"Level: {depth}\n*** LogFrame Start ***\n{fields}*** LogFrame End ***\n"

    block = "".join(
        build_log_frame(3, Intensity=x, Correct=int(index < greater_count))
        for x, greater_count, _ in ROWS
        for index in range(20)
    )
    text = "*** Header Start ***\nSubject: 4\n*** Header End ***\n"
    text += (
        block
        + build_log_frame(2, Condition="A")
        + block
        + build_log_frame(2, Condition="B")
        + build_log_frame(1, Experiment="x")
    )
    assert row_importer(file_writer(text, "log.txt")) == {"A": ROWS, "B": ROWS}


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a OR b\nc OR d\ne OR f\n", [["a OR b"], ["c OR d"], ["e OR f"]]),
        ("Smith, J\nDoe, A", [["Smith, J"], ["Doe, A"]]),
        ("type 1\ntype 2", [["type 1"], ["type 2"]]),
        ('"hand hygiene" OR wash*\n"alcohol rub"', [['"hand hygiene" OR wash*'], ['"alcohol rub"']]),
        ('"two\nlines"\t1\n"say ""a"""\t2', [["two\nlines", "1"], ['say "a"', "2"]]),
        ("0,5\n1,5", [["0,5"], ["1,5"]]),
        ("x y n\n1 2 3\n4 5 6", [["x", "y", "n"], ["1", "2", "3"], ["4", "5", "6"]]),
        ("1,2,3\n\n4,5,6", [["1", "2", "3"], ["", "", ""], ["4", "5", "6"]]),
    ],
)
def test_pasted_text_is_split_only_between_values(text, rows):
    assert sheets.parse_pasted_text(text) == rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_table_size_is_checked_before_parsing(monkeypatch, encoding):
    def check_size(text):
        sheets.require_table_size(io.BytesIO(text.encode(encoding)), max_rows=1_000)

    check_size('a,"two\r\nlines"\r\n\r\n' * 1_000)
    with pytest.raises(InputError, match="rows"):
        check_size("a,b\r\n" * 1_200)
    monkeypatch.setattr(limits, "MAX_CELLS", 500)
    with pytest.raises(InputError, match="cells"):
        check_size("a," * 600)


@pytest.mark.parametrize("cell", ["NA", "", "x2"])
def test_row_with_invalid_first_cell_is_not_treated_as_header(batch, file_writer, cell):
    message = batch.run_failing("fit", file_writer(f"level,greater,equal,less\n{cell},5,5,5\n2,1,2,3\n3,4,2,1\n"))
    assert "Line 2" in message and "“level”" in message


def test_membership_flags_accept_scientific_notation(batch, file_writer):
    text = "a,relevance,count\n0.00E+00,0,9\n0.00E+00,1,1\n1.00E+00,0,2\n1.00E+00,1,7\n"
    assert [category["counts"] for category in batch("decide", file_writer(text))["categories"]] == [[9, 1], [2, 7]]
