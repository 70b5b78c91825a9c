"""Write the example projects. All their data are simulated. Run: python -m resources.make_examples"""

from collections.abc import Iterable
from copy import replace
from itertools import product

import numpy as np
from scipy.special import expit, ndtr

from core.io.project import project_file
from core.project.project import EXAMPLE_DESCRIPTION, Project
from core.project.retrieval.defaults import create_blank_retrieval
from core.psychometric.detection.outcomes import NOISE_LEVEL, SIGNAL_LEVEL
from core.psychometric.model.settings import Model
from core.psychometric.study import Counts, Curve, Row, Study
from core.retrieval.judgement_log import Judgement, JudgementLog
from core.retrieval.retrieval_project import CategoryTable, Cells, Collection, Grade, RetrievalProject
from core.retrieval.screening.sampling import generate_random_order
from core.retrieval.strategy.schema import Strategy
from core.retrieval.table.pooling import build_membership_matrix
from core.retrieval.terms import Term
from resources import RESOURCES_DIRECTORY
from resources.simulated_abstracts import simulate_abstracts


def _build_counts(levels: np.ndarray, greater_counts: np.ndarray, trial_count: int) -> Counts:
    return Counts(
        tuple(
            Row(float(x), float(greater_count), float(trial_count - greater_count))
            for x, greater_count in zip(levels, greater_counts, strict=True)
        )
    )


def _mark_as_examples(curves: Iterable[Curve]) -> tuple[Curve, ...]:
    return tuple(replace(curve, id=index, example_counts=curve.counts) for index, curve in enumerate(curves))


def _convert_to_cells(values: np.ndarray) -> Cells:
    return tuple(map(tuple, values.astype(float).tolist()))


def _build_library_retrieval(classifiers: tuple[str, ...], grade_names: tuple[str, ...]) -> RetrievalProject:
    """Build the library example. Table 5.2 gives only the layout, so θ is invented and r is sampled from it."""
    membership_matrix = build_membership_matrix(4)
    category_weights = np.exp(membership_matrix @ np.array([-0.5, -0.7, -0.3, -1.0]))
    score = membership_matrix @ np.array([1.1, 1.2, 0.8, 1.7])
    cumulative_probabilities = expit(score[:, None] - np.array([2.0, 3.2]))
    grade_probabilities = -np.diff(np.column_stack([np.ones(16), cumulative_probabilities, np.zeros(16)]), axis=1)
    theta = np.round(grade_probabilities * (category_weights / category_weights.sum())[:, None], 4)
    theta[0, 0] = round(theta[0, 0] + 1 - theta.sum(), 4)
    counts = np.random.default_rng(2).multinomial(500, theta.ravel()).reshape(theta.shape)
    grades = tuple(map(Grade, grade_names, (0.0, 0.5, 1.0), strict=True))
    return RetrievalProject(
        grades,
        CategoryTable(classifiers, _convert_to_cells(counts), _convert_to_cells(theta), is_example=True),
        cost=0.5,
        example_cost=0.5,
    )


_STRATEGY = """# Libraries
1. librar*.ti,ab,kf.
2. (reading room* or loan desk* or borrower* or learning commons).ti,ab.
3. 1 or 2

# Queueing
4. (queu* or poisson).ti,ab.
5. (wait* adj2 (time* or mean)).ti,ab.
6. "discrete event".ti,ab.
7. erlang.ti,ab.
8. or/4-7

9. 3 and 8"""


def _build_screening_example() -> RetrievalProject:
    records, relevance_labels = simulate_abstracts(600, np.random.default_rng(3))
    sample_indices = generate_random_order(1, len(records))[:200].tolist()
    log = JudgementLog(Judgement(index, int(relevance_labels[index]), "random") for index in sample_indices)
    terms = (
        "librar* OR archive OR book* OR reader*",
        "queue* OR arrival* OR delay*",
        "simulat*",
        "patient* OR passenger*",
    )
    return replace(
        create_blank_retrieval(),
        collection=Collection(records, log, tuple(map(Term, terms)), is_example=True, strategy=Strategy(_STRATEGY)),
        source="records",
        cost=0.2,
        example_cost=0.2,
    )


def _simulate_study(stimulus_name: str, vision_factor: str, vision_levels: tuple[str, str], delay_factor: str) -> Study:
    """Simulate eight participants comparing weights with 100 g. Blur increases the JND; delay lowers the PSE."""
    rng, weights, curves = np.random.default_rng(5), np.arange(70.0, 131, 10), []
    for participant_number in range(1, 9):
        participant_mu, participant_log_sigma = rng.normal((100, np.log(9)), (3, 0.2))
        for (is_blurred, vision_level), delay_ms in product(enumerate(vision_levels), (0, 100, 200)):
            mu = rng.normal(participant_mu - 0.025 * delay_ms, 1)
            sigma = np.exp(rng.normal(participant_log_sigma + 0.3 * is_blurred, 0.08))
            counts = _build_counts(weights, rng.binomial(24, ndtr((weights - mu) / sigma)), 24)
            curves.append(
                Curve(
                    "", counts, f"P{participant_number}", ((vision_factor, vision_level), (delay_factor, str(delay_ms)))
                )
            )
    return Study(_mark_as_examples(curves), Model("comparison"), stimulus=stimulus_name)


def _simulate_detection_study(
    load_factor: str, loads: tuple[str, str], cue_factor: str, cues: tuple[str, str]
) -> Study:
    """Simulate twelve participants detecting a tone. A memory load lowers d′; expecting the tone lowers c."""
    rng, curves = np.random.default_rng(7), []
    for participant_number in range(1, 13):
        participant_d_prime, participant_bias = rng.normal((1.8, 0.2), (0.4, 0.2))
        for (is_loaded, load), (is_expected, cue) in product(enumerate(loads), enumerate(cues)):
            d_prime = rng.normal(participant_d_prime - 0.5 * is_loaded, 0.1)
            bias = rng.normal(participant_bias - 0.4 * is_expected, 0.05)
            yes_counts = rng.binomial(50, ndtr(np.array([d_prime, -d_prime]) / 2 - bias))
            counts = _build_counts(np.array([SIGNAL_LEVEL, NOISE_LEVEL]), yes_counts, 50)
            curves.append(Curve("", counts, f"P{participant_number}", ((load_factor, load), (cue_factor, cue))))
    return Study(_mark_as_examples(curves), Model("signal-detection"))


def build_examples() -> dict[str, Project]:
    """Build the example projects, keyed by file stem."""
    rng = np.random.default_rng(1)
    textbook_counts = _build_counts(np.arange(-3, 4), np.array([0, 1, 4, 9, 16, 19, 20]), 20)
    textbook_study = Study(_mark_as_examples([Curve("A", textbook_counts)]), Model("comparison"))
    contrast = np.array([0.5, 0.8, 1.3, 2, 3.2, 5, 8, 13])
    conditions = tuple(
        Curve(
            curve_name,
            _build_counts(contrast, rng.binomial(60, 0.5 + 0.48 * ndtr(np.log10(contrast / threshold) / 0.2)), 60),
        )
        for curve_name, threshold in (("Fovea", 1.6), ("5° out", 2.4), ("10° out", 4.0))
    )
    detection_study = Study(
        _mark_as_examples(conditions), Model("forced-choice", log=True), stimulus="Contrast (%)", compared_ids=(0, 2)
    )
    japanese_retrieval = _build_library_retrieval(("閲覧", "OR", "図書館", "閲覧・OR"), ("なし", "ややあり", "あり"))
    english_retrieval = _build_library_retrieval(
        ("reading", "queues", "library", "loans"), ("None", "Partly", "Relevant")
    )
    return {
        "textbook": Project(textbook_study, english_retrieval, EXAMPLE_DESCRIPTION),
        "textbook-ja": Project(textbook_study, japanese_retrieval, EXAMPLE_DESCRIPTION),
        "conditions": Project(detection_study, create_blank_retrieval(), EXAMPLE_DESCRIPTION),
        "study": Project(
            _simulate_study("Weight (g)", "Vision", ("clear", "blurred"), "Delay (ms)"),
            create_blank_retrieval(),
            EXAMPLE_DESCRIPTION,
        ),
        "study-ja": Project(
            _simulate_study("重さ (g)", "視界", ("明瞭", "ぼかし"), "遅延 (ms)"),
            create_blank_retrieval(),
            EXAMPLE_DESCRIPTION,
        ),
        "detection": Project(
            _simulate_detection_study("Load", ("low", "high"), "Cue", ("unlikely", "likely")),
            create_blank_retrieval(),
            EXAMPLE_DESCRIPTION,
        ),
        "detection-ja": Project(
            _simulate_detection_study("記憶負荷", ("低", "高"), "予告", ("低確率", "高確率")),
            create_blank_retrieval(),
            EXAMPLE_DESCRIPTION,
        ),
        "screening": Project(Study(), _build_screening_example(), EXAMPLE_DESCRIPTION),
    }


if __name__ == "__main__":
    for name, project in build_examples().items():
        project_file.save_project(RESOURCES_DIRECTORY / "examples" / f"{name}{project_file.SUFFIX}", project)
