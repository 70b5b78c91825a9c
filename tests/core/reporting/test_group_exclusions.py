"""Participants who are excluded or undetermined are counted and named correctly."""

from copy import replace

from core.analysis.psychometric.fitter import fit_study
from core.common.preparation import RowFilter
from core.common.progress import ignore_progress
from core.io.tables.row_steps import describe_exclusion_reason
from core.psychometric.study import Counts
from core.reporting.psychometric.group import influence
from core.reporting.psychometric.group.individual_contrasts import (
    build_effect_counts_table,
    compute_individual_contrasts,
)
from core.reporting.psychometric.group.notices import list_notices
from core.reporting.results import get_display_text
from tests.core.psychometric.test_group import summarise_group, transform_rows
from tests.simulated_studies import simulate_study


def test_the_tally_counts_undetermined_participants_separately():
    study = simulate_study(1, 5, (2,), trial_count=60)
    study = transform_rows(study, lambda row: replace(row, greater=30.0, less=30.0), lambda curve: curve.id == 0)
    table = build_effect_counts_table(compute_individual_contrasts(summarise_group(study), fit_study(study)))
    rows = [dict(zip(table.headers, map(get_display_text, row), strict=True)) for row in table.rows]
    assert [(row["Participants"], row["Not determined"]) for row in rows] == [("4", "1")] * 2


def test_the_influence_notice_names_every_removed_participant(monkeypatch):
    names = [f"P{number}" for number in range(1, 8)]
    monkeypatch.setattr(influence, "find_guessing_participants", lambda _: names)
    summary = summarise_group(simulate_study(1, 9, (2,), effect=(0.4, 0), effect_sd=(0.05, 0.05), trial_count=60))
    (notice,) = influence.iter_influence_notices(summary, ignore_progress)
    assert "P1; P2; P3; P4; P5; P6; P7." in notice.text


def test_every_curve_outside_the_group_is_named():
    study = simulate_study(1, 12)
    curves = tuple(replace(curve, counts=Counts()) if curve.id < 7 else curve for curve in study.curves)
    (notice,) = (
        candidate_notice
        for candidate_notice in list_notices(summarise_group(replace(study, curves=curves)))
        if candidate_notice.key == "apart"
    )
    assert "P1; P2; P3; P4; P5; P6; P7." in notice.text


def test_a_filter_names_every_excluded_participant():
    names = tuple(f"P{number}" for number in range(20))
    reason = describe_exclusion_reason(RowFilter("subject", "is-not", names))
    assert all(f"“{name}”" in reason for name in names)
