"""Importing trials and counts of signal detection, and their outputs from the batch command."""

import re

import pytest

from core.io.project import project_file

OUTCOME_KEYS = ("hits", "misses", "false_alarms", "correct_rejections")
OUTCOMES = [14, 6, 3, 17]
TASK = "--task", "signal-detection"


def format_trials(header, *rows):
    """Repeat the rows of a hit, a miss, a false alarm and a correct rejection by `OUTCOMES`."""
    return "\n".join([header, *(row for row, count in zip(rows, OUTCOMES, strict=True) for _ in range(count))])


def get_outcomes(output):
    return [[condition[key] for key in OUTCOME_KEYS] for condition in output["conditions"]]


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        ("Stimuli,Responses,Accuracy,Confidence 1,1,1,4 1,0,0,2 0,1,0,1 0,0,1,3", ()),
        ("target,response,confidence present,yes,4 present,no,2 absent,yes,1 absent,no,3", ()),
        ("stimulus,response old,old old,new new,old new,new", ()),
        ("stimulus,response 2,2 2,1 1,2 1,1", ()),
        ("stimulus,response 1,1 1,2 2,1 2,2", ("--positive", "1")),
        ("contrast,response 0.05,y 0.05,n 0,y 0,n", ()),
        ("stimulus,outcome signal,hit signal,miss noise,FA noise,CR", ()),
        ("刺激,反応 あり,はい あり,いいえ なし,はい なし,いいえ", ()),
        ("stimulus,correct 1,1 1,0 0,0 0,1", TASK),
        ("stimulus,correct 1,1 1,0 2,0 2,1", ("--signal", "stimulus", "1")),
        (
            "side,response left,left left,right right,left right,right",
            (*TASK, "--signal", "side", "left", "--response", "response"),
        ),
        ("kind,response face,yes face,no house,yes house,no", ("--signal", "kind", "face")),
    ],
)
def test_trials_give_the_four_outcomes(batch, file_writer, lines, options):
    output = batch("fit", file_writer(format_trials(*lines.split())), *options)
    assert get_outcomes(output) == [OUTCOMES]
    assert output["conditions"][0]["task"] == "signal-detection"


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        ("stimulus,response face,yes face,no house,yes house,no", (), "--signal COLUMN VALUE"),
        ("stimulus,response 1,yes 1,no 0,yes 0,no", ("--signal", "stimulus", "2"), "Choose the one that is the signal"),
        ("stimulus,response a,yes a,no b,yes c,no", ("--signal", "stimulus", "a"), "needs two stimulus values"),
        ("stimulus,response 1,yes 1,no 1,yes 1,no", TASK, "no noise trials"),
        ("stimulus,response 1,yes 1,no 1,yes 1,no", ("--signal", "stimulus", "2"), "no signal trials"),
        ("stimulus,response 1,yes 1,no 0,yes 0,no", (*TASK, "--log"), "--log plays no part"),
        ("stimulus,correct 1,1 1,0 0,0 0,1", (), "--task signal-detection"),
    ],
)
def test_unusable_trials_are_refused_with_the_cause(batch, file_writer, lines, options, message):
    assert message in batch.run_failing("fit", file_writer(format_trials(*lines.split())), *options)


def test_another_task_still_fits_two_levels_as_a_curve(batch, file_writer):
    path = file_writer(format_trials("level,response", "5,yes", "5,no", "2,yes", "2,no"))
    assert 2 < batch("fit", path, "--task", "comparison")["conditions"][0]["mu"]["median"] < 5


def test_each_row_of_outcomes_is_a_condition(batch, file_writer):
    path = file_writer("Load,CR,FA,Hits,Misses,dprime\nlow,50,50,70,30,0.52\nhigh,40,10,40,10,1.68\nnone,0,0,9,1,\n")
    first_condition, second_condition, third_condition = batch("fit", path)["conditions"]
    assert get_outcomes({"conditions": [first_condition, second_condition]}) == [[70, 30, 50, 50], [40, 10, 10, 40]]
    assert (first_condition["factors"], first_condition["d_prime"]["median"]) == (
        {"Load": "low"},
        pytest.approx(0.517, abs=0.01),
    )
    assert not third_condition["determined"]
    assert "no noise trials" in third_condition["notes"][0]


def test_a_study_of_outcomes_reaches_every_output(batch, file_writer, tmp_path):
    rows = [
        f"{participant_index},{20 + 3 * participant_index},{load},{44 - participant_index % 3 - loss},"
        f"{6 + participant_index % 3 + loss},{6 + loss},{44 - loss}"
        for participant_index in range(8)
        for load, loss in (("low", 0), ("high", 10))
    ]
    path = file_writer("\n".join(["id,age,load,hits,misses,false alarms,correct rejections", *rows]))
    project, report, workbook = (tmp_path / name for name in ("study.kakushin", "report.html", "results.xlsx"))
    options = "--save", project, "--report", report, "--export", workbook, "--equivalence", "bias", "0.2"
    group = batch("fit", path, *TASK, "--covariate", "age", *options)["group"]
    (contrast,) = group["contrasts"]
    # From the pooled rates: z(0.8625) − z(0.12) = 2.27 under low load, and z(0.6625) − z(0.32) = 0.89 under high.
    assert [cell["d_prime"]["median"] for cell in group["cells"]] == pytest.approx([2.27, 0.89], abs=0.08)
    assert contrast["d_prime_difference"]["median"] == pytest.approx(-1.38, abs=0.08)
    assert contrast["bias_difference"]["p_equivalent"] > 0.9
    evidence = {
        entry["parameter"]: entry["log_bayes_factor"] for entry in group["evidence"] if entry["term"] == ["load"]
    }
    assert evidence["d_prime"] > 3 > 0 > evidence["bias"]
    assert group["covariates"][0]["d_prime_difference"]["median"] == pytest.approx(0, abs=0.02)
    assert project_file.load_project(project).study.model.task == "signal-detection"
    text = re.sub(r'"data:[^"]*"', "", report.read_text(encoding="utf-8"))
    assert "Φ(d′/2 − c)" in text
    assert [word for word in ("μ", "σ", "JND", "PSE", "psychometric function") if word in text] == []
    reimported_output = batch("fit", workbook, "--sheet", "Data")
    assert get_outcomes(reimported_output)[:2] == [[44, 6, 6, 44], [34, 16, 16, 34]]


def test_results_beside_the_outcomes_are_not_taken_for_covariates(study_importer, file_writer):
    rows = [
        f"s{participant_index},{20 + participant_index},{30 + participant_index},"
        f"{10 - participant_index},5,35,{1.5 + participant_index / 10}"
        for participant_index in range(8)
    ]
    study, _ = study_importer(file_writer("\n".join(["subject,age,H,M,FA,CR,dprime", *rows])))
    assert [covariate.name for covariate in study.covariates] == ["age"]


def test_a_target_side_does_not_displace_coded_levels(batch, file_writer):
    rows = [f"{side},L{level},{answer}" for side in ("L", "R") for level in range(5) for answer in ("yes", "no")]
    path = file_writer("\n".join(["target,contrastCode,response", *rows]))
    assert "Column “contrastCode” holds" in batch.run_failing("fit", path)
