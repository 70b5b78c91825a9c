import math
import re

import numpy as np
import pytest
from scipy import stats

from core.common.elision import abbreviate_names
from core.common.messages import InputError
from core.common.numbers import parse_number_or_fraction
from core.project.retrieval.defaults import create_default_grades
from core.psychometric.model.settings import Model
from core.psychometric.study import Counts, Curve, Row, Study
from core.reporting.formulas import format_exp, linearize_markup
from core.reporting.psychometric.curve import calculation_steps as curve_working
from core.reporting.results import get_display_text
from core.reporting.retrieval import worked_steps as table_working
from core.retrieval.retrieval_project import CategoryTable, RetrievalProject


def build_study(greater_counts, model):
    rows = tuple(Row(float(x), float(count), 20.0 - count) for x, count in enumerate(greater_counts, -3))
    return Study((Curve("A", Counts(rows)),), model)


TEXTBOOK_MODEL = Model(task="comparison", mu_range=(-1, 1), sigma_range=(0.5, 2.5), steps=(100, 100))
GREATER_COUNTS = [0, 1, 4, 9, 16, 19, 20]


def extract_numbers(line):
    text = re.sub(r" × 10\^\{?(-?\d+)}?", r"e\1", str(line).replace("−", "-"))
    return [float(token) for token in re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", text)]


def get_all_text(steps):
    fragments = [
        fragment for step in steps for fragment in (step.title, step.text, step.note, *step.formulas, *step.equations)
    ]
    cells = [get_display_text(cell) for step in steps if step.table for row in step.table.rows for cell in row]
    return "\n".join(map(str, fragments + cells))


def build_search(counts, theta=None, **settings):
    names = tuple("ABCDEFGHIJKL"[: len(counts).bit_length() - 1])
    source = "known" if theta else "sample"
    table = CategoryTable(names, counts, theta or counts)
    return RetrievalProject(
        create_default_grades(len(counts[0])), table, source=source, **{"estimator": "proportions"} | settings
    )


def test_curve_calculation_steps_are_consistent_and_match_textbook_values():
    grid, likelihood_step, posterior, means_step, intervals, *endpoint_steps = curve_working.build_calculation_steps(
        build_study(GREATER_COUNTS, TEXTBOOK_MODEL), 0
    )
    mu, sigma, levels = np.ix_(np.linspace(-1, 1, 101), np.linspace(0.5, 2.5, 101), np.arange(-3, 4))
    expected_likelihood = stats.binom.pmf(GREATER_COUNTS, 20, stats.norm.cdf(levels, mu, sigma)).prod(axis=2)
    peak = expected_likelihood.max()
    assert extract_numbers(grid.formulas[-1])[-3:] == pytest.approx([101, 101, 1 / 10201], rel=1e-6)
    constant = extract_numbers(likelihood_step.equations[0])[-1]
    assert constant == pytest.approx(math.prod(math.comb(20, count) for count in GREATER_COUNTS), rel=1e-6)
    factors = [extract_numbers(linearize_markup(row[-1]))[0] for row in likelihood_step.table.rows]
    assert constant * math.prod(factors) == pytest.approx(peak, rel=1e-5)
    assert extract_numbers(posterior.equations[0]) == pytest.approx(
        [peak, 1 / 10201, expected_likelihood.mean(), peak / expected_likelihood.sum()], rel=1e-6
    )
    assert [extract_numbers(line)[-1] for line in means_step.equations] == pytest.approx(
        [0.044862427, 1.225891621], abs=1e-6
    )
    expected_endpoints = [-0.330671367, 0.401096798, 0.908077005, 1.622660351]
    limits = [limit for line in intervals.equations for limit in extract_numbers(line)[-2:]]
    assert limits == pytest.approx(expected_endpoints, abs=1e-6)
    for step, expected, p in zip(endpoint_steps, expected_endpoints, [0.025, 0.975] * 2, strict=True):
        w2, lower_value, w1, upper_value, weight_sum, endpoint = extract_numbers(step.equations[-1])[-6:]
        assert (w2 * lower_value + w1 * upper_value) / weight_sum == pytest.approx(expected, abs=1e-5)
        assert (w1 + w2, endpoint) == pytest.approx((weight_sum, expected), abs=1e-6)
        (row_index,) = step.highlighted_rows
        previous_row, row = step.table.rows[row_index - 1 : row_index + 1]
        assert row[0] == "h" and previous_row[-1].value < p <= row[-1].value


@pytest.mark.parametrize("shape", ["normal", "logistic", "gumbel", "reversed-gumbel"])
@pytest.mark.parametrize("grid", [{}, {"mu_range": (-1, 1), "sigma_range": (0, 2.5), "steps": (20, 20)}])
@pytest.mark.parametrize("falling", [False, True])
def test_extreme_counts_give_finite_numbers(shape, grid, falling):
    counts = [(-3, 0, 999999), (-2, 1, 19), (-1, 4, 16), (1000, 9, 11), (1, 16, 4), (2, 19, 1), (3, 999999, 0)]
    rows = tuple(
        Row(float(-x if falling else x), float(greater_count), float(less_count))
        for x, greater_count, less_count in counts
    )
    study = Study((Curve("A", Counts(rows)),), Model(task="comparison", shape=shape, **grid))
    text = get_all_text(curve_working.build_calculation_steps(study, 0))
    assert not re.search(r"nan|inf|–", text)


def test_a_likelihood_below_the_float_range_keeps_its_digits():
    assert format_exp(math.log(2.5) - 5000 * math.log(10)) == "2.5 × 10^[−5000]"
    assert format_exp(math.log(9.99999999) + 400 * math.log(10)) == "1 × 10^[401]"
    assert (format_exp(-math.inf), format_exp(-3e12)) == ("0", "exp(−3 × 10^[12])")


def test_the_working_does_not_claim_a_prior_that_its_grid_ignores():
    grid, *steps = curve_working.build_calculation_steps(
        build_study(GREATER_COUNTS, Model(task="comparison", mu_prior=(1, 0.1))), 0
    )
    assert "this page does not" in grid.note
    assert extract_numbers(steps[2].equations[0])[-1] == pytest.approx(0.04486, abs=1e-3)


def test_non_identifiable_counts_have_no_calculation_steps():
    with pytest.raises(InputError, match="do not determine"):
        curve_working.build_calculation_steps(build_study([10] * 7, Model()), 0)


def test_table_calculation_steps_compare_each_ratio_with_cost():
    counts = ((6.0, 0.0, 1.0), (4.0, 2.0, 1.0), (0.0, 0.0, 6.0), (0.0, 0.0, 0.0))
    rule = table_working.build_worked_steps(build_search(counts, cost=0.5))[-1]
    rows = [list(map(get_display_text, row[1:])) for row in rule.table.rows]
    assert rows[1] == ["(0.5 × 0.1 + 1 × 0.05) / 0.2", "0.5", "≥ 0.5", "Retrieve"]
    assert [row[1:3] for row in rows] == [["0.1666667", "< 0.5"], ["0.5", "≥ 0.5"], ["∞", "≥ 0.5"], ["–", ""]]
    assert "extension" in rule.text and rule.highlighted_rows == [1, 2]


def test_two_grades_use_the_textbooks_ratio_and_every_numbered_formula_appears():
    steps = table_working.build_worked_steps(build_search(((6.0, 1.0), (1.0, 2.0))))
    assert [row[1] for row in steps[-1].table.rows] == ["0.1 / 0.6", "0.2 / 0.1"]
    text = get_all_text(steps)
    assert "θ_{i1} / θ_{i0} ≥ c" in text and "extension" not in text
    expected_numbers = ["5.1.1", "5.1.3", "5.1.4", "5.2.1", "5.2.2", "5.2.4", "5.2.5", "5.2.6", "5.2.7"]
    assert re.findall(r"\((5\.\d\.\d)\)", text) == expected_numbers


def test_known_theta_is_shown_beside_r_with_the_multinomial_probability():
    retrieval = build_search(((3.0, 1.0), (0.0, 2.0)), ((0.4, 0.1), (0.2, 0.3)))
    _, _, probabilities, sample, _ = table_working.build_worked_steps(retrieval)
    assert [list(map(get_display_text, row[-3:])) for row in probabilities.table.rows] == [
        ["0.4", "3", "0.5"],
        ["0.1", "1", ""],
        ["0.2", "0", "0.5"],
        ["0.3", "2", ""],
        ["1", "6", "1"],
    ]
    # 6! / (3! 1! 0! 2!) = 60, and 0.4³ × 0.1 × 0.3² = 0.000576.
    assert extract_numbers(sample.equations[0])[-3:] == pytest.approx([60, 0.000576, 0.03456])


@pytest.mark.parametrize(
    ("counts", "theta", "expected_note", "expected_probabilities"),
    [
        ((("", ""), ("", "")), ((0.4, 0.1), (0.2, 0.3)), "type a sample", []),
        (((1.0, 0.0), (0.0, 1.0)), ((0.5, 0.5), (0.0, 0.0)), "$S_[11]$, whose", [0]),
        (((1.0, 0.0), (0.0, 1.0)), ((1.0, 1.0), (1.0, 1.0)), "divided by their sum, $4$", [0.125]),
    ],
)
def test_a_missing_zero_or_normalized_sample_probability_has_a_reason(
    counts, theta, expected_note, expected_probabilities
):
    step = table_working.build_worked_steps(build_search(counts, theta))[3]
    assert expected_note in step.note
    assert [extract_numbers(line)[-1] for line in step.equations] == expected_probabilities


def test_the_probability_of_a_large_sample_matches_scipy():
    counts = np.array([[999999.0, 5.0], [300000.0, 0.0]])
    step = table_working.build_worked_steps(build_search(tuple(map(tuple, counts.tolist()))))[3]
    expected = stats.multinomial.pmf(counts.ravel(), counts.sum(), counts.ravel() / counts.sum())
    assert extract_numbers(step.equations[0])[-1] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("text", "value"),
    [("1/3", 1 / 3), ("１／４", 0.25), ("7%", 0.07), ("12.5 ％", 0.125), ("-3 / 4", -0.75), ("0.2", 0.2)],
)
def test_fractions_and_percentages_are_read(text, value):
    assert parse_number_or_fraction(text) == value


@pytest.mark.parametrize("text", ["1/0", "0/0", "1/2/3", "/2", "%", "1/x", "1e90/1e-90"])
def test_malformed_fraction_is_rejected(text):
    with pytest.raises(InputError, match="not a number"):
        parse_number_or_fraction(text)


def test_abbreviated_names_keep_distinguishing_part():
    names = [f"Experiment2_adaptation_2026_participant_{number:02}_session_final_cleaned" for number in (7, 8, 12)]
    short_names = abbreviate_names([*names, "Pilot"], 20)
    assert max(map(len, short_names)) <= 20 and short_names[3] == "Pilot"
    assert all(f"_{number:02}_" in name for number, name in zip((7, 8, 12), short_names, strict=False))


def test_abbreviated_titles_keep_distinguishing_part_of_each_component():
    titles = [
        f"Experiment2_2026_participant_{number}_final, Long adaptation to {side}ward motion, delay {delay}"
        for number in (17, 23)
        for side in ("left", "right")
        for delay in (0, 100)
    ]
    short_titles = abbreviate_names(titles, 56)
    assert len(set(short_titles)) == len(titles) and max(map(len, short_titles)) <= 56
    assert all(fragment in short_titles[-1] for fragment in ("23", "right", "delay 100"))
