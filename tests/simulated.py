"""Simulated observers, tables and records."""

import csv
from copy import replace

import numpy as np

from core.io.records.judgements import ImportedJudgements
from core.project.retrieval.defaults import create_blank_retrieval, create_default_grades
from core.psychometric.curve.posterior import fit_posterior
from core.psychometric.grid.observations import Observations
from core.psychometric.model.responses import get_responses
from core.psychometric.model.settings import Model
from core.psychometric.study import Counts, Curve, Row, Study
from core.retrieval.judgement_log import Judgement, JudgementLog, LabelSet
from core.retrieval.records import Record
from core.retrieval.retrieval_project import CategoryTable, Collection
from core.retrieval.terms import Term
from tests import reference
from tests.reference import compute_psi

LEVELS = np.arange(-3.0, 4)
GREATER_COUNTS = np.array([0.0, 1, 4, 9, 16, 19, 20])


def make_observations(x, greater_counts, trial_count):
    """Build binary Observations from `greater_counts` out of `trial_count` at each level of `x`."""
    greater_counts = np.asarray(greater_counts, float)
    return Observations(np.asarray(x, float), np.array([greater_counts, trial_count - greater_counts]))


def simulate_observer(seed, trial_count, x=LEVELS, mu=0.3, sigma=1.1, **psi_options):
    """Simulate binomial Observations from a psychometric function; `psi_options` go to `compute_psi`."""
    return make_observations(
        x, np.random.default_rng(seed).binomial(trial_count, compute_psi(x, mu, sigma, **psi_options)), trial_count
    )


def make_rows(observations):
    """Convert `observations` to a tuple of Rows."""
    fields = get_responses({2: "comparison", 3: "three-answers", 4: "four-answers"}[len(observations.counts)])
    rows = zip(observations.x.tolist(), observations.counts.T.tolist(), strict=True)
    return tuple(Row(level, **dict(zip(fields, counts, strict=True))) for level, counts in rows)


def make_study(*datasets, **model_options):
    """Build a Study with one curve for each of `datasets`; `model_options` go to Model."""
    curves = (
        Curve(f"C{index}", Counts(make_rows(observations)), id=index) for index, observations in enumerate(datasets)
    )
    return Study(
        tuple(curves),
        Model(**{"task": "comparison"} | model_options),
        compared_ids=(0, 1) if len(datasets) > 1 else None,
    )


def simulate_observations(rng, model, x, trial_count, true_parameters):
    """Simulate Observations for `model` at `true_parameters`, using the reference formulas."""
    mu, sigma = true_parameters["mu"], true_parameters["sigma"]
    if model.has_criterion:
        probabilities = reference.compute_ordinal_probabilities(
            model.task, x, mu, sigma, true_parameters["criterion"], true_parameters.get("lapse", 0.0)
        ).clip(0, 1)
        return Observations(x, rng.multinomial(trial_count, probabilities.T).T.astype(float))
    p = compute_psi(x, mu, sigma, true_parameters.get("guess", 0.0), true_parameters.get("lapse", 0.0))
    if eta := true_parameters.get("eta"):
        p = rng.beta(p * (1 / eta**2 - 1), (1 - p) * (1 / eta**2 - 1))
    return make_observations(x, rng.binomial(trial_count, p), trial_count)


def estimate_prior_coverage(task, observer_count, seed):
    """Estimate the coverage of the 95% intervals of μ, σ and any C for observers drawn from the default prior."""
    rng, x, model, coverage_flags = (
        np.random.default_rng(seed),
        np.linspace(-3, 3, 8),
        Model(task, direction="rising"),
        [],
    )
    for _ in range(observer_count):
        true_parameters = reference.transform_prior_quantiles(
            model, x, {name: rng.random() for name in reference.get_free_parameters(model)}
        )
        marginals = fit_posterior(simulate_observations(rng, model, x, 30, true_parameters), model).marginals
        names = [name for name in ("mu", "sigma", "criterion") if name in marginals]
        coverage_flags.append(
            [
                marginals[name].compute_quantile(0.025)
                <= true_parameters[name]
                <= marginals[name].compute_quantile(0.975)
                for name in names
            ]
        )
    return np.mean(coverage_flags, axis=0)


def make_table_retrieval(cell_counts, classifier_names=None, **settings):
    """Build a RetrievalProject from `cell_counts`, which has shape (category_count, grade_count)."""
    cell_counts = tuple(map(tuple, np.asarray(cell_counts, float).tolist()))
    classifier_names = classifier_names or "ABCDEFGHIJKL"[: len(cell_counts).bit_length() - 1]
    table = CategoryTable(tuple(classifier_names), cell_counts, cell_counts)
    return replace(create_blank_retrieval(), grades=create_default_grades(len(cell_counts[0])), table=table, **settings)


def simulate_category_counts(classifier_count, grade_count=2, document_count=3000, seed=0):
    """Simulate counts of shape (2**classifier_count, grade_count) from an ordinal logistic model."""
    rng = np.random.default_rng(seed)
    match_mask = rng.random((document_count, classifier_count)) < 0.3
    scores = match_mask @ rng.normal(0.8, 0.7, classifier_count) + rng.logistic(size=document_count)
    grades = np.searchsorted(np.quantile(scores, np.linspace(0.8, 1, grade_count)[:-1]), scores)
    cell_counts = np.zeros((2**classifier_count, grade_count))
    np.add.at(cell_counts, (match_mask @ 2 ** np.arange(classifier_count), grades), 1)
    return cell_counts


TOPIC_WORDS = ["nudge", "reminder", "default", "prompt", "feedback", "incentive"]


def simulate_records(record_count, seed=0, word_count=40, vocabulary_size=3000):
    """Return records of Zipf-distributed pseudo-words and a relevance mask.

    Relevant records are more likely to contain TOPIC_WORDS.
    """
    rng = np.random.default_rng(seed)
    letters = np.array(list("bcdfgklmnprstvz"))[rng.integers(15, size=(vocabulary_size, 4))]
    words = np.array(["{}a{}o{}i{}".format(*consonants) for consonants in letters], object)
    weights = 1 / np.arange(10, vocabulary_size + 10)
    texts = words[rng.choice(vocabulary_size, (record_count, word_count), p=weights / weights.sum())]
    relevant_mask = rng.random(record_count) < 0.12
    for word_index, word in enumerate(TOPIC_WORDS):
        texts[rng.random(record_count) < np.where(relevant_mask, 0.45, 0.03), 2 * word_index + 3] = word
    return tuple(
        Record(" ".join(tokens[:8]), " ".join(tokens[8:]), year="2020") for tokens in texts.tolist()
    ), relevant_mask


def make_judgement_log(labels):
    """Build a log of imported judgements from `labels`: a grade digit, or "-" if unjudged, for each record."""
    return JudgementLog(
        Judgement(record_index, int(label), "imported") for record_index, label in enumerate(labels) if label != "-"
    )


def make_judged_retrieval(records, relevant_mask, judged_count, seed=0, terms=(), **settings):
    """Build a RetrievalProject in which `judged_count` random records are judged with their true grade."""
    labels = np.full(len(records), "-")
    sample_indices = np.random.default_rng(seed).permutation(len(records))[:judged_count]
    labels[sample_indices] = np.asarray(relevant_mask, int)[sample_indices].astype(str)
    return replace(
        create_blank_retrieval(),
        collection=Collection(
            records,
            make_judgement_log(labels),
            tuple(map(Term, terms)),
            label_sets=(LabelSet("label", 0, len(sample_indices), len(records), selection_method="random"),),
        ),
        source="records",
        **settings,
    )


def write_csv(path, rows):
    """Write `rows` to `path` as UTF-8 CSV and return `path`."""
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def write_records(path, retrieval):
    """Write the title, abstract and label of each record of `retrieval` as CSV and return `path`."""
    collection = retrieval.collection
    rows = zip(collection.records, ImportedJudgements.from_retrieval(retrieval).grade_codes, strict=True)
    return write_csv(
        path,
        [
            ("title", "abstract", "label"),
            *((record.title, record.abstract, label.strip("-")) for record, label in rows),
        ],
    )
