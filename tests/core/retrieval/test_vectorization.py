"""The text pipeline that ranking and suggestions share."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from core.common.progress import ignore_progress
from core.retrieval.records import Record
from core.retrieval.screening.vectors import RecordFeatures
from core.retrieval.text import vectorization
from core.retrieval.text.features import extract_features
from tests.simulated import simulate_records


def test_encoder_returns_codes_and_text_indices():
    encoder = vectorization.TokenEncoder(lambda chunk: map(len, chunk.split("-")))
    codes, text_indices = encoder.encode_texts(["a bb-ccc", "", "a\u3000" + "d" * 50])
    assert (codes.tolist(), text_indices.tolist()) == ([1, 2, 3, 1, 50], [0, 0, 0, 2, 2])


@pytest.mark.parametrize("shape", [(2, 128), (3, 5), (256, 2**24), (300, 2**24)])
def test_counts_do_not_overflow(shape):
    last_row, last_column = shape[0] - 1, shape[1] - 1
    counts = vectorization.count_occurrences(
        np.array([last_row] * 300 + [0]), np.array([last_column] * 300 + [1]), shape
    )
    assert dict(counts.todok().items()) == {(0, 1): 1, (last_row, last_column): 300}


def test_tf_idf_matches_scikit_learn():
    counts = np.random.default_rng(0).poisson(0.7, (30, 12))
    counts[[3, -1]] = 0
    idf = vectorization.compute_idf((counts > 0).sum(axis=0), len(counts))
    expected = TfidfTransformer(sublinear_tf=True).fit_transform(counts).toarray()
    assert vectorization.apply_tf_idf(sparse.csr_array(counts), idf).toarray() == pytest.approx(expected, abs=1e-6)


def test_topics_match_exact_svd():
    matrix = np.random.default_rng(0).random((600, 8))
    left_vectors, singular_values, _ = np.linalg.svd(matrix, full_matrices=False)
    topics = vectorization.fit_topic_basis(sparse.csr_array(matrix), 3, 2).project_rows(sparse.csr_array(matrix))
    assert np.abs(topics) == pytest.approx(np.abs(left_vectors * singular_values)[:, :3])


def test_bigram_candidates_span_neither_punctuation_nor_passages():
    records = [Record("Heart valve, insulin", "Glucose")] * 3
    assert set(extract_features(records, ignore_progress).candidates) == {
        "heart",
        "valve",
        "insulin",
        "glucose",
        '"heart valve"',
    }


def test_kanji_ngram_is_candidate_only_if_seen_as_complete_run():
    features = extract_features([Record("大学図書館の蔵書"), Record("図書館の蔵書")] * 3, ignore_progress)
    match_counts = dict(zip(features.candidates, features.presence.sum(axis=1), strict=True))
    assert match_counts == {"大学図書館": 3, "図書館": 6, "蔵書": 6}


@pytest.mark.parametrize("compute_features", [RecordFeatures, extract_features])
def test_records_without_text_have_zero_vectors(compute_features):
    features = compute_features([Record("")] * 3, ignore_progress)
    assert (features.tf_idf.nnz, features.topics.tolist()) == (0, [[0]] * 3)


@pytest.mark.parametrize("compute_features", [RecordFeatures, extract_features])
def test_progress_increases_through_every_stage(compute_features):
    fractions = []
    compute_features(simulate_records(1_000, 1, 20, 500)[0], fractions.append)
    steps = np.diff([0, *fractions, 1])
    assert steps.min() >= 0
    assert steps.max() < 0.25
