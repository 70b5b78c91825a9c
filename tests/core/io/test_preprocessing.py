"""Row filters, recoding, participant detection, directory import and wide-format sheets."""

from copy import replace

import pytest

from core.common.messages import InputError
from core.io.counts import study_import
from core.io.export.table_export import export_tables
from core.io.tables.sources import read_sources
from core.psychometric.model.responses import get_responses
from core.psychometric.model.settings import Model
from core.psychometric.study import Counts, Curve, Row, Study
from core.reporting.psychometric.curve.tables import build_data_table
from core.reporting.results import ResultTable
from tests.core.io.test_count_import import CANONICAL_CSV, ROWS, build_counts_csv, build_trials_csv
from tests.simulated_files import LEVEL_CODES, get_counts_by_curve, write_jspsych_directory, write_wide_sheet

RAW_CSV = "block,rt,level,response\na,100,1,1\na,300,2,1\nb,500,3,1\nc,null,4,1\nc,2500,5,0\n"
RECODE_OPTIONS = [
    argument for code, level in LEVEL_CODES.items() for argument in ("--recode", "coherence", code, level)
]
TRIALS_CSV = build_trials_csv("level,response", "{},{}", 1, 0)
DOUBLED_ROWS = [(x, 2 * greater_count, 2 * less_count) for x, greater_count, less_count in ROWS]


@pytest.mark.parametrize(
    ("options", "levels"),
    [
        ("--keep block=a --keep BLOCK=B", [1, 2, 3]),
        ("--drop block=a --drop level=3.0", [4, 5]),
        ("--range rt 300 2000", [2, 3]),
        ("--range rt 200 inf --drop block=b", [2, 5]),
        ("--keep rt", [1, 2, 3, 5]),
        ("--recode level 1 2 --recode level 2 -1 --keep block=a", [-1, 2]),
        ("--recode block a x --keep block=a", [1, 2]),
        ("--recode block a x --recode block b x --keep block=x", [1, 2, 3]),
        ("--missing 0", [1, 2, 3, 4]),
    ],
)
def test_filters_and_recoding(row_importer, file_writer, options, levels):
    assert [row[0] for row in row_importer(file_writer(RAW_CSV), *options.split())["data"]] == levels


@pytest.mark.parametrize(
    ("options", "fragments"),
    [
        ("--keep block=z", ["leave no row", "“z”"]),
        ("--range rt 9 1", ["lower to a higher"]),
        ("--range rt a 1", ["--range", "“a”"]),
        ("--drop nothing=1", ["no column “nothing”"]),
        ("--drop block", ["--drop"]),
        ("--encoding klingon", ["no encoding “klingon”"]),
        ("--level block", ["“a”", "--recode"]),
    ],
)
def test_invalid_preprocessing_steps_are_rejected(batch, file_writer, options, fragments):
    message = batch.run_failing("fit", file_writer(RAW_CSV), *options.split())
    assert all(fragment in message for fragment in fragments), message


def test_unmatched_filter_value_is_reported(study_importer, file_writer):
    assert "No row has “pratice”" in study_importer(file_writer(RAW_CSV), "--drop", "block=pratice")[1]


def test_level_is_computed_from_sign_and_magnitude(row_importer, file_writer):
    path = file_writer(
        build_counts_csv(
            "side,level,greater,less",
            lambda x, greater_count, less_count: f"{'-+'[x >= 0]},{abs(x)},{greater_count},{less_count}",
        )
    )
    recode_options = "--recode side + 1 --recode side - -1".split()
    assert row_importer(path, "--sign", "side", *recode_options) == {"data": ROWS}


def test_file_with_all_rows_filtered_out_is_reported(study_importer, file_writer):
    paths = [
        file_writer(build_trials_csv("part,level,response", part_label + ",{},{}", 1, 0), f"{name}.csv")
        for name, part_label in ("ax", "by", "cx")
    ]
    study, notes = study_importer(*paths, "--keep", "part=x")
    assert [curve.participant for curve in study.curves] == ["a", "c"] and "No row is used from “b.csv”" in notes


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("exp_ai_final exp_ken_final", {"ai": ROWS, "ken": ROWS}),
        ("s1_run1 s1_run2 s2_run1", {"s1": DOUBLED_ROWS, "s2": ROWS}),
        ("sub-01_ses-1 sub-01_ses-2 sub-02_ses-1", {"sub-01": DOUBLED_ROWS, "sub-02": ROWS}),
        ("ai_1 ai_2 ken_1 ken_2", {"ai": DOUBLED_ROWS, "ken": DOUBLED_ROWS}),
        (
            "ai_2024-05-01_10h15.32.120 ai_2024-05-02_09h01.02.003 ken_2024-05-02_11h00.00.000",
            {"ai": DOUBLED_ROWS, "ken": ROWS},
        ),
        ("data_2024-05-01 data_2024-05-02", {"data_2024-05-01": ROWS, "data_2024-05-02": ROWS}),
        ("dim_p1 dim_p2 lit_p1 lit_p2", dict.fromkeys(["p1, dim", "p2, dim", "p1, lit", "p2, lit"], ROWS)),
        ("taro_abe taro_ito ken_oda", dict.fromkeys(["taro_abe", "taro_ito", "ken_oda"], ROWS)),
        ("ai_run1 ai_run2", {"ai": DOUBLED_ROWS}),
        ("1 2 3", dict.fromkeys("123", ROWS)),
    ],
)
def test_participants_are_inferred_from_varying_part_of_file_names(row_importer, file_writer, names, expected):
    assert row_importer(*(file_writer(TRIALS_CSV, f"{name}.csv") for name in names.split())) == expected


def test_files_with_the_same_participant_are_merged(study_importer, row_importer, file_writer):
    participants_by_file = {"x7f": "ai", "k2q": "ken", "p9z": "AI"}
    paths = [
        file_writer(build_trials_csv("subject,level,response", participant + ",{},{}", 1, 0), f"{name}.csv")
        for name, participant in participants_by_file.items()
    ]
    assert row_importer(*paths) == {"ai": DOUBLED_ROWS, "ken": ROWS}
    assert "joined as one participant's: “x7f.csv”, “p9z.csv”" in study_importer(*paths)[1]
    assert row_importer(*paths, "--pool") == {
        "All files": [(x, 3 * greater_count, 3 * less_count) for x, greater_count, less_count in ROWS]
    }


def test_participants_are_not_pooled_under_unrecognised_header(row_importer, file_writer):
    text = build_trials_csv("Vpn,level,response", "ai,{},{}", 1, 0) + build_trials_csv("", "ken,{},{}", 1, 0)
    assert (
        row_importer(file_writer(text))
        == row_importer(file_writer(text), "--participant", "Vpn")
        == {"ai": ROWS, "ken": ROWS}
    )


def test_directory_import_recurses_and_skips_duplicate_and_unrelated_files(
    study_importer, row_importer, file_writer, tmp_path
):
    for name in ("p10", "p2"):
        (tmp_path / "all" / name).mkdir(parents=True)
        file_writer(TRIALS_CSV, f"all/{name}/data.csv")
    file_writer(TRIALS_CSV, "all/p2/data (1).csv")
    file_writer("name,age\nai,20\nken,31\n", "all/people.csv")
    file_writer("", "all/notes.txt")
    file_writer(b"\0\1", "all/p2/._data.csv")
    assert list(row_importer(tmp_path / "all").items()) == [("p2", ROWS), ("p10", ROWS)]
    assert all(name in study_importer(tmp_path / "all")[1] for name in ("people.csv", "notes.txt", "data (1).csv"))


def test_explicit_file_without_required_columns_is_rejected(batch, file_writer):
    assert "b.csv" in batch.run_failing(
        "fit",
        file_writer(CANONICAL_CSV, "a.csv"),
        file_writer("p,q\n1,2\n", "b.csv"),
        file_writer(CANONICAL_CSV, "c.csv"),
    )


def test_decimal_separator_is_inferred_per_file(row_importer, file_writer):
    paths = (
        file_writer("x;yes;no\n0,5;1;2\n1,125;2;1\n", "a.csv"),
        file_writer("x,yes,no\n0.5,1,2\n1.125,2,1\n", "b.csv"),
    )
    assert row_importer(*paths) == {name: [(0.5, 1, 2), (1.125, 2, 1)] for name in "ab"}


def test_compare_option_accepts_file_names(batch, file_writer):
    paths = [file_writer(CANONICAL_CSV, f"exp_{name}.csv") for name in ("ai", "ken", "yui")]
    batch_output = batch("fit", *paths, "--compare", "exp_yui", "exp_ai", "--no-checks")
    assert (batch_output["comparison"]["first"], batch_output["comparison"]["second"]) == ("yui", "ai")


def test_jspsych_import_excludes_practice_pilot_and_timeout_trials(study_importer, tmp_path):
    expected_counts = write_jspsych_directory(tmp_path / "raw", range(1, 4))
    study, notes = study_importer(tmp_path / "raw", "--task", "2afc", "--by", "cue", *RECODE_OPTIONS)
    assert get_counts_by_curve(study.curves) == expected_counts
    assert all(fragment in notes for fragment in ("“task” is “practice”", "contains “pilot”", "“response” is blank"))


def test_incremental_import_reuses_steps_and_skips_imported_files(study_importer, tmp_path):
    write_jspsych_directory(tmp_path / "raw", range(1, 3))
    study, _ = study_importer(tmp_path / "raw", "--task", "2afc", "--by", "cue", *RECODE_OPTIONS)
    expected_counts = write_jspsych_directory(tmp_path / "raw", range(1, 4))
    sources = study_import.filter_new_sources(study, read_sources([tmp_path / "raw"]))
    import_result = study_import.import_with_preparation(study.import_history[-1], sources)
    study = study_import.apply_import(study, import_result, sources, append=True)
    assert len(sources) == 1 and get_counts_by_curve(study.curves) == expected_counts
    with pytest.raises(InputError, match="already"):
        study_import.filter_new_sources(study, sources)


def test_later_session_is_merged_into_existing_participant(study_importer, file_writer):
    study, _ = study_importer(file_writer(TRIALS_CSV, "ai_day1.csv"), file_writer(TRIALS_CSV, "ken_day1.csv"))
    sources = read_sources([file_writer(TRIALS_CSV + "\n", "ai_day2.csv")])
    study = study_import.apply_import(
        study, study_import.import_with_preparation(study.import_history[-1], sources), sources, True
    )
    assert get_counts_by_curve(study.curves) == {
        (name,): {x: [greater_count, less_count] for x, greater_count, less_count in rows}
        for name, rows in (("ai", DOUBLED_ROWS), ("ken", ROWS))
    }


def test_adding_second_file_labels_first_file_as_participant(study_importer, file_writer):
    text = build_trials_csv("condition,level,response", "a,{},{}", 1, 0)
    study, _ = study_importer(file_writer(text, "ai.csv"), "--drop", "condition=b")
    sources = read_sources([file_writer(text + "\n", "ken.csv")])
    import_result = study_import.import_with_preparation(study.import_history[-1], sources)
    assert [curve.title for curve in study_import.apply_import(study, import_result, sources, True).curves] == [
        "ai, a",
        "ken, a",
    ]


def test_preprocessing_steps_are_saved_reported_and_reused(batch, row_importer, file_writer, tmp_path):
    steps = "--drop block=b --recode level 5 6 --range rt 0 3000 --no-checks".split()
    batch(
        "fit",
        file_writer(RAW_CSV),
        *steps,
        "--task",
        "comparison",
        "--save",
        tmp_path / "a.kakushin",
        "--report",
        tmp_path / "a.html",
    )
    report = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert all(
        fragment in report
        for fragment in ("“block” is “b”", "5 → 6", "0 – 3000", "Of 5 trials, 2 were left out", "(1, 20.0%)")
    )
    imported_rows = row_importer(file_writer(RAW_CSV, "next.csv"), "--steps-from", tmp_path / "a.kakushin")
    assert imported_rows == {"next": [(1, 1, 0), (2, 1, 0), (6, 0, 1)]}


def test_filters_apply_to_a_category_table(batch, file_writer):
    path = file_writer("a,relevance,count,year\n1,0,5,old\n1,0,1,new\n1,1,7,new\n0,0,9,new\n0,?,4,new\n")
    batch_output = batch("decide", path, "--drop", "year=old", "--missing", "?")
    assert [category["counts"] for category in batch_output["categories"]] == [[9, 0], [1, 7]]
    assert batch_output["columns"] == {"a": "classifier", "relevance": "grade", "count": "count"}


def test_imports_72_curves_under_three_header_rows(study_importer, tmp_path):
    expected_counts = write_wide_sheet(tmp_path / "wide.xlsx")
    study, notes = study_importer(tmp_path / "wide.xlsx")
    assert len(expected_counts) == 72 and get_counts_by_curve(study.curves) == expected_counts and not notes
    later_counts = write_wide_sheet(tmp_path / "later.xlsx", [13, 14])
    import_result = study_import.import_with_preparation(
        study.import_history[-1], read_sources([tmp_path / "later.xlsx"])
    )
    assert get_counts_by_curve(import_result.curves) == later_counts


WIDE_LAYOUTS = {
    "labels repeated": (
        ",P1,P1,P1,P1,P2,P2,P2,P2\n,A,A,B,B,A,A,B,B\nlevel" + ",yes,no" * 4,
        "{x},{g},{l},{l},{g},{g},{l},{l},{g}",
    ),
    "rows with titles": (
        "Results\n\nsubject,1,,,,2,,,\ncondition,A,,B,,A,,B,\nlevel" + ",k,n" * 4,
        "{x},{g},20,{l},20,{g},20,{l},20",
    ),
    "a level in each block": (
        "P1,,,,,,P2,,,,,\nA,,,B,,,A,,,B,,\n" + "x,yes,n," * 4,
        "{x},{g},20,{x},{l},20,{x},{g},20,{x},{l},20",
    ),
    "an unfamiliar total": (",P1,,,,P2,,,\n,A,,B,,A,,B,\nlevel" + ",yes,shown" * 4, "{x},{g},20,{l},20,{g},20,{l},20"),
    "one total": ("level,P1,,P2,,n\n,A,B,A,B,", "{x},{g},{l},{g},{l},20"),
    "a total each": (",P1,,,P2,,\nlevel,A,B,n,A,B,n", "{x},{g},{l},20,{g},{l},20"),
    "measures on top": (",yes,,,,no,,,\n,P1,,P2,,P1,,P2,\nlevel" + ",A,B" * 4, "{x},{g},{l},{g},{l},{l},{g},{l},{g}"),
    "pandas": ("subject,P1,P1,P2,P2,n\ncond,A,B,A,B,\nlevel,,,,,", "{x},{g},{l},{g},{l},20"),
    "gaps between blocks": (
        ",P1,,,,,P2,,,\n,A,,B,,,A,,B,\nlevel,yes,n,yes,n,,yes,n,yes,n",
        "{x},{g},20,{l},20,,{g},20,{l},20",
    ),
    "one row": (
        "level,P1_A_yes,P1_A_no,P1_B_yes,P1_B_no,P2_A_yes,P2_A_no,P2_B_yes,P2_B_no",
        "{x},{g},{l},{l},{g},{g},{l},{l},{g}",
    ),
}


@pytest.mark.parametrize("layout", WIDE_LAYOUTS)
def test_each_wide_layout_imports_the_same_curves(study_importer, file_writer, layout):
    header, row_template = WIDE_LAYOUTS[layout]
    study, _ = study_importer(
        file_writer(
            build_counts_csv(
                header, lambda x, greater_count, less_count: row_template.format(x=x, g=greater_count, l=less_count)
            )
        )
    )
    increasing_counts, decreasing_counts = (
        {x: [greater_count, less_count] for x, greater_count, less_count in ROWS},
        {x: [less_count, greater_count] for x, greater_count, less_count in ROWS},
    )
    actual = {
        (participant[-1], *levels): counts
        for (participant, *levels), counts in get_counts_by_curve(study.curves).items()
    }
    assert actual == {
        (participant, level): increasing_counts if level == "A" else decreasing_counts
        for participant in "12"
        for level in "AB"
    }


def test_imports_levels_as_columns_and_participants_as_rows(row_importer, file_writer):
    path = file_writer("subject,-1.5,0,1.5,3\nai,2,10,15,19\nken,2,10,15,19\n")
    assert row_importer(path, "--trials", "20") == {"ai": ROWS, "ken": ROWS}


def test_condition_column_with_response_like_codes_splits_curves(row_importer, file_writer):
    text = build_trials_csv("condition,level,response", "0,{},{}", 1, 0) + build_trials_csv("", "1,{},{}", 1, 0)
    assert row_importer(file_writer(text)) == {"0": ROWS, "1": ROWS}


@pytest.mark.parametrize("task", ["comparison", "forced-choice", "three-answers", "four-answers", "simultaneity"])
def test_exported_data_round_trip_with_labels(study_importer, tmp_path, task):
    counts = Counts(
        tuple(
            Row(x, included=x != 2, **{response: x + index for index, response in enumerate(get_responses(task))})
            for x in (3, 1, 2)
        )
    )
    curves = [
        Curve("", counts, "007", (("eye", "L"), ("size", "1"))),
        Curve("", counts, "007", (("eye", "R"), ("size", "1"))),
        Curve("Pilot, typed", counts, "Total", (("size", "1"),)),
        Curve("=A", counts),
    ]
    study = Study(
        tuple(replace(curve, id=index) for index, curve in enumerate(curves)), Model(task), stimulus="Trial (ms)"
    )
    export_tables(tmp_path / "out.xlsx", [ResultTable("First", ["a", "b"], [["1", "2"]]), build_data_table(study)])
    reimported_study, notes = study_importer(tmp_path / "out.xlsx", *["--task", "2afc"] * (task == "forced-choice"))
    assert (reimported_study.curves, reimported_study.stimulus, notes) == (study.curves, study.stimulus, "")
    assert reimported_study.model.task == ("comparison-lapse" if task in ("comparison", "forced-choice") else task)


def test_participant_ids_repeated_across_groups_are_prefixed(study_importer, file_writer):
    text = "group,subject,level,yes,no\n" + "".join(
        f"{group},{participant},{x},1,2\n" for group in "ab" for participant in "12" for x in "123"
    )
    assert [curve.participant for curve in study_importer(file_writer(text))[0].curves] == ["a_1", "a_2", "b_1", "b_2"]


@pytest.mark.parametrize(
    ("header", "included_value", "excluded_value"),
    [
        ("practice_loop.thisN", "", "0"),
        ("is_practice", "false", "true"),
        ("cohort", "main", "Pilot"),
        ("subject", "7", "test"),
    ],
)
def test_practice_pilot_and_test_rows_are_excluded_by_default(
    row_importer, file_writer, header, included_value, excluded_value
):
    path = file_writer(
        build_trials_csv(f"{header},level,response\n{excluded_value},9,1", included_value + ",{},{}", 1, 0)
    )
    assert row_importer(path) == {"data": ROWS}
    assert row_importer(path, "--keep", f"{header}={excluded_value}") == {"data": [(9, 1, 0)]}


def test_coded_column_is_preferred_to_trial_index_as_level(batch, file_writer):
    text = "trial_index,morph,response\n" + "".join(f"{index},L{index % 4},{index % 3 % 2}\n" for index in range(40))
    assert "Column “morph” holds “L0”" in batch.run_failing("fit", file_writer(text))


def test_column_varying_only_in_non_trial_rows_is_not_inferred_as_level(batch, file_writer):
    rows = "".join(f"+,null,wait,\nprobe,{index % 2},main,dur_{'ABCD'[index % 4]}\n" for index in range(20))
    path = file_writer("stimulus,response,phase,code\nHello,,start,\n" + rows + "Bye,,end,\n")
    assert "Column “code” holds “dur_A”" in batch.run_failing("fit", path)
