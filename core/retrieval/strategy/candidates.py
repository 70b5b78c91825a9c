"""Candidate words and headings that would broaden a block, with the gain and cost of each."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from core.common.numbers import BoolArray, FloatArray
from core.retrieval.query.writer import format_plain_query
from core.retrieval.strategy.evaluation import StrategyEvaluation, evaluate_formula
from core.retrieval.text.expression import Near, Subject, Words, iter_leaves, iter_words, replace_fields
from core.retrieval.text.field_tags import TEXT_FIELDS
lazy from core.retrieval.table.full_text import FullTextModel

_MAX_WORD_CANDIDATES, _MAX_HEADING_CANDIDATES = 10, 4  # for each block
_MIN_SIMILARITY = 0.3
_MIN_ENRICHMENT = 1.2  # ratio of a heading's frequency within the block to that in all records
_NON_TITLE_WEIGHT = 0.5
_PSEUDOCOUNT = 5  # irrelevant records added to each term's count, to shrink the scores of rare terms


@dataclass(frozen=True)
class Candidate:
    """A term that could be added to a block."""

    block_index: int
    term: Words | Subject
    added_count: int
    """The number of additional records that would be retrieved."""
    known_relevant_count: int
    """The number of added records that are judged relevant."""
    expected_relevant_count: float
    """The expected number of relevant added records under the full-text model, including the known ones."""

    @property
    def label(self) -> str:
        """The term as plain text, without field tags."""
        return format_plain_query(replace_fields(self.term, None))


def find_candidates(evaluation: StrategyEvaluation, model: FullTextModel) -> list[Candidate]:
    """Return the candidates by block: words by descending score, then headings."""
    if evaluation.structure is None or evaluation.retrieved_mask is None:
        return []
    p, block_matches = (
        model.predict_probabilities(),
        np.array([block_result.match_mask for block_result in evaluation.blocks]),
    )
    candidates = []
    for block_index, block in enumerate(evaluation.structure.blocks):
        if block.is_exclusion or not any(
            isinstance(leaf, Words | Near | Subject) for leaf in iter_leaves(block.resolved_expression)
        ):
            continue
        broadened_matches = block_matches.copy()
        broadened_matches[block_index] = True
        gainable_mask = evaluate_formula(evaluation.structure.formula, broadened_matches) & ~evaluation.retrieved_mask
        for term in _rank_terms(evaluation, block_index, model, p, gainable_mask):
            added_mask = evaluation.index.match_expression(term) & gainable_mask
            known_count, unjudged_mask = (
                int((added_mask & evaluation.relevant_mask).sum()),
                added_mask & (evaluation.retrieval.collection.grades < 0),
            )
            unjudged_probabilities = p[unjudged_mask[model.record_indices]]
            expected_count = known_count + (
                float(unjudged_probabilities.mean()) * int(unjudged_mask.sum()) if len(unjudged_probabilities) else 0
            )
            if added_mask.any():
                candidates.append(Candidate(block_index, term, int(added_mask.sum()), known_count, expected_count))
    return candidates


def _rank_terms(
    evaluation: StrategyEvaluation, block_index: int, model: FullTextModel, p: FloatArray, gainable_mask: BoolArray
) -> list[Words | Subject]:
    features, block, syntax = model.features, evaluation.blocks[block_index], evaluation.parsed_strategy.syntax
    block_mask, gainable_weights = (
        block.match_mask[model.record_indices],
        gainable_mask[model.record_indices].astype(float),
    )
    expected_gain = (
        np.where(
            evaluation.retrieval.collection.grades[model.record_indices] < 0,
            p,
            evaluation.relevant_mask[model.record_indices],
        )
        * gainable_weights
    )

    def compute_score(expected_count: FloatArray, record_count: FloatArray) -> FloatArray:
        """Score between the proportion and the count of relevant records, to favour neither rare nor broad words."""
        return expected_count / np.sqrt(record_count + _PSEUDOCOUNT)

    # Assign each word to the block with the most similar embedding.
    block_matches = np.array(
        [
            block_result.match_mask[model.record_indices] & (not block_result.block.is_exclusion)
            for block_result in evaluation.blocks
        ]
    )
    similarities = features.embeddings @ features.compute_embedding(block_matches).T
    similarity = similarities[:, block_index]
    is_related = (similarity >= similarities.max(axis=1)) & (
        similarity >= min(_MIN_SIMILARITY, similarity.max(initial=0) / 2)
    )
    word_scores = (
        compute_score(features.presence @ expected_gain, features.presence @ gainable_weights)
        * np.maximum(similarity, 0.01) ** 2
        * is_related
    )
    word_scores *= np.where(features.is_title_term, 1, _NON_TITLE_WEIGHT)
    field_counts = Counter(
        leaf.fields for leaf in iter_leaves(block.block.resolved_expression) if isinstance(leaf, Words | Near)
    )
    fields = field_counts.most_common(1)[0][0] if field_counts else TEXT_FIELDS if syntax != "plain" else None
    ranked_indices = [
        word_index for word_index in np.argsort(-word_scores, kind="stable").tolist() if word_scores[word_index] > 0
    ]
    assert evaluation.parsed_strategy.final_expression is not None
    excluded_texts = {
        format_plain_query(Words(leaf_words.text.lower()))
        for leaf_words in iter_words(evaluation.parsed_strategy.final_expression)
    }
    excluded_texts.update(evaluation.retrieval.collection.strategy.rejected_candidates)
    words = [
        Words(features.candidates[word_index].strip('"'), fields)
        for word_index in ranked_indices[: _MAX_WORD_CANDIDATES + len(excluded_texts)]
    ]
    words = [word for word in words if format_plain_query(Words(word.text)) not in excluded_texts]
    terms: list[Words | Subject] = [*words[:_MAX_WORD_CANDIDATES]]
    if syntax in ("plain", "pubmed", "ovid"):
        indices_by_heading = defaultdict(list)
        for pool_index, position in enumerate(model.record_indices.tolist()):
            for heading in evaluation.index.records[position].headings:
                indices_by_heading[heading.name].append(pool_index)
        heading_scores = {
            Subject(heading_name): float(
                compute_score(expected_gain[pool_indices].sum(), gainable_weights[pool_indices].sum())
            )
            for heading_name, pool_indices in indices_by_heading.items()
            if block_mask[pool_indices].mean() >= _MIN_ENRICHMENT * block_mask.mean()
        }
        headings = [
            subject
            for subject in sorted(heading_scores, key=heading_scores.__getitem__, reverse=True)
            if heading_scores[subject] > 0
        ]
        terms += [subject for subject in headings if format_plain_query(subject) not in excluded_texts][
            :_MAX_HEADING_CANDIDATES
        ]
    return terms
