"""Select blocks of related words, and their Boolean combination, to maximise the expected gain.

Retrieving a record with probability p of relevance gains p − c(1 − p). Words are first clustered by embedding, and each
block uses one cluster only, so that it represents one concept.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage

from core.common.numbers import BoolArray, FloatArray, IntArray
from core.retrieval.text.features import Features
from core.retrieval.text.vectorization import normalise_vectors

MAX_WORDS = 40
_MAX_CANDIDATE_WORDS = 300  # the words most strongly tied to relevance
_TITLE_EXEMPT_COUNT = 15  # the top-ranked words need not occur in titles
_CLUSTERED_WORD_COUNT = 50  # the top-ranked words that define the clusters
_MIN_LIFT = 1.15  # a word's records must be this much likelier to be relevant than all records
_WORD_PENALTY = 0.0005  # as a fraction of the loss of retrieving all or none
_OR_PENALTY = 0.04  # for joining blocks by OR, since reviewers expect AND
_MIN_BLOCK_GAIN, _REDUNDANT_BLOCK_PENALTY = 0.01, 0.03  # a block with less gain is redundant
_INITIAL_WORD_COUNT = 8
_ITERATION_COUNT = 3
_VARIANT_PREFIX_LENGTH = 7
_MIN_SIMILARITY = 0.2  # cosine between a word and its cluster's centroid

Formula = tuple[tuple[int, ...], ...]
"""An OR of ANDs of blocks."""
_FORMULAS: dict[int, list[Formula]] = {
    2: [((0, 1),), ((0,), (1,))],
    3: [
        ((0, 1, 2),),
        ((0,), (1,), (2,)),
        ((0,), (1, 2)),
        ((1,), (0, 2)),
        ((2,), (0, 1)),
        ((0, 1), (0, 2)),
        ((1, 0), (1, 2)),
        ((2, 0), (2, 1)),
        ((0, 1), (0, 2), (1, 2)),
    ],
    4: [((0, 1, 2, 3),), ((0,), (1,), (2,), (3,)), tuple(combinations(range(4), 2))],
}


@dataclass(frozen=True)
class BlockPlan:
    """Blocks of words, the formula that combines them, and the penalised gain."""

    blocks: list[list[int]]
    """Each block's word indices, most discriminative first."""
    formula: Formula
    score: float


def evaluate_dnf(formula: Formula, block_matches: BoolArray) -> BoolArray:
    """Evaluate the OR of ANDs `formula` on `block_matches`, whose first axis is the block."""
    return np.any([block_matches[list(clause)].all(axis=0) for clause in formula], axis=0)


def find_best_plan(features: Features, p: FloatArray, cost: float) -> BlockPlan | None:
    """Return the highest-scoring plan, or None if fewer than two words are associated with relevance."""
    presence = features.presence
    match_counts = presence.sum(axis=1)
    lift = presence @ p / np.maximum(match_counts, 1) / p.mean()
    association = (lift - 1) * np.sqrt(match_counts) * (lift >= _MIN_LIFT)
    word_indices = np.argsort(-association, kind="stable")[: int((association > 0).sum())]
    word_indices = word_indices[
        features.is_title_term[word_indices] | (np.arange(len(word_indices)) < _TITLE_EXEMPT_COUNT)
    ][:_MAX_CANDIDATE_WORDS]
    if len(word_indices) < 2:
        return None
    gain = (p - cost * (1 - p)) / max(min(p.sum(), cost * (1 - p).sum()), 1e-9)
    word_matches = presence[word_indices].toarray().astype(np.float32)
    vectors = features.embeddings[word_indices]
    top_vectors = vectors[:_CLUSTERED_WORD_COUNT]
    dendrogram = linkage(top_vectors, "ward")
    # Spelling variants, such as behavior and behaviour, join the cluster of the top-ranked variant.
    word_names = [features.names[word] for word in word_indices.tolist()]
    prefixes = [word_name if " " in word_name else word_name[:_VARIANT_PREFIX_LENGTH] for word_name in word_names]
    variant_indices = [prefixes.index(prefix) for prefix in prefixes]
    plans = []
    for cluster_count, formulas in _FORMULAS.items():
        if cluster_count > len(top_vectors):
            continue
        labels = cut_tree(dendrogram, cluster_count)[:, 0]
        centroids = np.array([top_vectors[labels == cluster].mean(axis=0) for cluster in range(cluster_count)])
        similarity = vectors @ normalise_vectors(centroids).T
        assignments = np.where(similarity.max(axis=1) >= _MIN_SIMILARITY, similarity.argmax(axis=1), -1)
        assignments[: len(top_vectors)] = labels
        clusters = [np.flatnonzero(assignments[variant_indices] == cluster) for cluster in range(cluster_count)]
        if not all(map(len, clusters)):
            continue
        plans += [_optimize_blocks(formula, clusters, word_matches, gain.astype(np.float32)) for formula in formulas]
    best_plan = max(plans, key=lambda plan: plan.score, default=None)
    return best_plan and BlockPlan(
        [word_indices[sorted(block)].tolist() for block in best_plan.blocks], best_plan.formula, best_plan.score
    )


def _optimize_blocks(
    formula: Formula, clusters: list[IntArray], word_matches: FloatArray, gain: FloatArray
) -> BlockPlan:
    """Refit each block in turn on the records for which it is pivotal, given the other blocks."""
    blocks = [cluster[:_INITIAL_WORD_COUNT].tolist() for cluster in clusters]
    cluster_matches = [word_matches[cluster] for cluster in clusters]
    block_matches = np.array([word_matches[block].any(axis=0) for block in blocks])
    for _ in range(_ITERATION_COUNT):
        for block_index, cluster in enumerate(clusters):
            block_matches[block_index] = False
            retrieved_without_block = evaluate_dnf(formula, block_matches)
            block_matches[block_index] = True
            pivotal_gain = gain * (evaluate_dnf(formula, block_matches) & ~retrieved_without_block)
            max_word_count = MAX_WORDS - sum(map(len, blocks)) + len(blocks[block_index])
            blocks[block_index] = cluster[
                _select_greedy_cover(cluster_matches[block_index], pivotal_gain, max_word_count)
            ].tolist()
            block_matches[block_index] = word_matches[blocks[block_index]].any(axis=0)
    total_gain = float(gain @ evaluate_dnf(formula, block_matches))
    redundant_count = sum(
        total_gain - gain @ evaluate_dnf(formula, _set_block_constant(block_matches, block_index, fixed_value))
        < _MIN_BLOCK_GAIN
        for block_index in range(len(blocks))
        for fixed_value in (False, True)
    )
    penalty = (
        _WORD_PENALTY * sum(map(len, blocks))
        + _OR_PENALTY * (len(formula) > 1)
        + _REDUNDANT_BLOCK_PENALTY * redundant_count
    )
    return BlockPlan(blocks, formula, total_gain - penalty)


def _set_block_constant(block_matches: BoolArray, block_index: int, fixed_value: bool) -> BoolArray:
    """Return `block_matches` with block `block_index` set to `fixed_value` for every record."""
    return np.where(np.arange(len(block_matches))[:, None] == block_index, fixed_value, block_matches)


def _select_greedy_cover(word_matches: FloatArray, gain: FloatArray, max_word_count: int) -> list[int]:
    """Greedily select between 1 and `max_word_count` words by marginal gain."""
    selected_indices: list[int] = []
    remaining_gain = gain.copy()
    while len(selected_indices) < max_word_count:
        gains = word_matches @ remaining_gain
        best_index = int(gains.argmax())
        if selected_indices and gains[best_index] <= _WORD_PENALTY:
            break
        selected_indices.append(best_index)
        remaining_gain *= 1 - word_matches[best_index]
    return selected_indices
