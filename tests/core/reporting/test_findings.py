"""A study's findings: Bayes factors in words, the main contrast of each row, and their exports."""

from copy import replace
from math import log

import pytest
from python_calamine import CalamineWorkbook

from core.analysis.psychometric.evidence import compute_evidence
from core.analysis.psychometric.group import fit_group
from core.io.project import project_file
from core.project.project import create_empty_project
from core.psychometric.group.evidence import TermEvidence
from core.psychometric.group.summary import GroupSummary
from core.psychometric.study import Covariate
from core.reporting.psychometric.group.evidence import describe_evidence, format_bayes_factors, format_evidence_category
from core.reporting.psychometric.group.findings import build_findings
from core.reporting.psychometric.group.notices import list_notices
from tests.simulated_studies import simulate_study


def make_evidence(*bayes_factors):
    return TermEvidence(("cue",), "sigma", 0.35, tuple(map(log, bayes_factors)))


def summarise_study(study):
    return GroupSummary(study, fit_group(study))


def replace_factors(study, get_factors):
    return replace(study, curves=tuple(replace(curve, factors=get_factors(curve)) for curve in study.curves))


def export_study(batch, study, directory):
    """Return the workbook's sheets by name, and the report's HTML."""
    project_path, workbook_path, report_path = (directory / f"a.{suffix}" for suffix in ("kakushin", "xlsx", "html"))
    project_file.save_project(project_path, replace(create_empty_project(), study=study))
    batch("fit", project_path, "--no-checks", "--export", workbook_path, "--report", report_path)
    with CalamineWorkbook.from_path(workbook_path) as workbook:
        sheets = {
            name: workbook.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in workbook.sheet_names
        }
    return sheets, report_path.read_text("utf-8")


@pytest.mark.parametrize(
    ("bayes_factor", "expected_text", "expected_category"),
    [
        (1e9, "BF₁₀ > 1,000", "Effect (strong)"),
        (456, "BF₁₀ = 460", "Effect (strong)"),
        (3.14, "BF₁₀ = 3.1", "Effect (moderate)"),
        (2.9, "BF₁₀ = 2.9", "Inconclusive"),
        (0.5, "BF₀₁ = 2.0", "Inconclusive"),
        (0.2, "BF₀₁ = 5.0", "No effect (moderate)"),
        (1e-5, "BF₀₁ > 1,000", "No effect (strong)"),
    ],
)
def test_bayes_factor_is_shown_for_the_favoured_hypothesis(bayes_factor, expected_text, expected_category):
    evidence = make_evidence(1, bayes_factor, 1)
    assert (format_bayes_factors(evidence)[1], format_evidence_category(evidence)) == (expected_text, expected_category)


def test_sensitivity_checks_keep_the_direction_of_the_main_bayes_factor():
    assert describe_evidence(make_evidence(2, 0.25, 1e-4), "JND") == (
        "There is moderate evidence that the JND does not depend on cue "
        "(BF₀₁ = 4.0 with prior SD of the effect s = 0.35; 0.50 at s/2, > 1,000 at 2s)."
    )


@pytest.mark.parametrize(
    ("levels", "expected_label"), [("123", "trend per unit"), ("139", "9 vs 1"), ("abc", "c vs a")]
)
def test_main_contrast_is_a_linear_trend_or_the_widest_contrast(levels, expected_label):
    study = simulate_study(1, 5, (3,), effect=(1, 0))
    study = replace_factors(study, lambda curve: (("A", levels[int(curve.factors[0][1])]),))
    assert build_findings(summarise_study(study), ())[0].main_contrast.label == expected_label


def test_evidence_for_mu_is_not_attributed_to_a_threshold_that_also_depends_on_sigma():
    study = simulate_study(1, 5, (2,))
    summary = summarise_study(replace(study, reporting=replace(study.reporting, threshold_percent=84)))
    findings = build_findings(summary, compute_evidence(summary))
    parameters = {finding.measure.key: finding.evidence and finding.evidence.parameter for finding in findings}
    assert parameters == {"pse": "mu", "threshold": None, "jnd": "sigma"}


def test_factor_that_identifies_participants_has_no_pairwise_contrasts():
    summary = summarise_study(replace_factors(simulate_study(1, 6), lambda curve: (("age", str(20 + 7 * curve.id)),)))
    labels = {contrast.label for finding in build_findings(summary, ()) for contrast in finding.contrasts}
    assert labels == {"trend per unit"}
    assert "small-groups" in [notice.key for notice in list_notices(summary)]


def test_exports_have_evidence_covariates_and_shared_parameters(batch, tmp_path):
    ages = Covariate("<b>age", tuple((f"P{index + 1}", 20.0 + 5 * index) for index in range(8)))
    study = replace(
        simulate_study(1, 8, (2,), effect=(2, 0)),
        covariates=(ages,),
        shared_parameters=(("sigma", "A"),),
        equivalence_bounds=(("mu", 0.5),),
    )
    sheets, report = export_study(batch, study, tmp_path)
    categories = {(row[0], row[1]): row[-1] for row in sheets["Evidence"][1:]}
    assert (categories["A", "μ"], categories["A", "σ"]) == ("Effect (strong)", "Shared")
    assert [row[1:3] for row in sheets["Covariate effects"][1:]] == [
        ["Mean of all cells", "PSE"],
        ["Mean of all cells", "JND"],
        ["A: 1 vs 0", "PSE"],
    ]
    assert dict(zip(*sheets["Group contrasts"], strict=True))["P(negligible)"] < 0.01
    assert {"How much people differ", "Own contrasts"} <= sheets.keys()
    assert {"Alone", "Shrunk"} <= set(sheets["Each participant"][0])
    for text in ("σ was shared across the levels of A", "covariate &lt;b&gt;age (mean 38, SD 12)", "Each Bayes factor"):
        assert text in report
    assert "<b>age" not in report


def test_exports_of_one_observer_do_not_speak_of_participants(batch, tmp_path):
    sheets, report = export_study(batch, simulate_study(1, 1, (3,), effect=(2, 0)), tmp_path)
    assert "Evidence" in sheets and not {"Each participant", "Own contrasts", "How much people differ"} & sheets.keys()
    text = " ".join(row[0] for row in sheets["Group in words"][1:])
    assert "the PSE of this observer depends on A" in text and "the PSE of this observer depends on A" in report
    assert not any(word in text for word in ("participant", "people", "group", "random effect"))
