"""Detect imported responses that could come from a forced choice, for which the user must select the task."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from core.common.synonyms import build_key_set, normalise_key
from core.io.tables import headers
from core.psychometric.forced_choice import MAX_ALTERNATIVES, MAX_CURVE_COUNT, compute_forced_choice_evidence
from core.psychometric.grid.observations import Observations, build_observations
from core.psychometric.model.settings import Model
from core.psychometric.study import Counts, Curve

_COMPARATIVE = re.compile(
    "greater|larger|bigger|smaller|higher|longer|shorter|faster|slower|heavier|lighter|brighter|darker|louder|softer|"
    "stronger|weaker|upward|downward|leftward|rightward|clockwise|大きい|小さい|長い|短い|重い|軽い|速い|遅い|強い|弱い|明るい|暗い"
)
# Whole words only, as each is part of unrelated words. "Right" is absent because it also means "correct".
_SHORT_COMPARATIVES = build_key_set("g more less lower up down left arrowleft arrowup cw ccw 大 小 より大 より小 左 右")
_ACCURACY_PATTERN = re.compile("correct(?!rej)|wrong|error|正答|誤答|正解")
_MAX_ALTERNATIVES_IF_SCORED = 10
_MIN_BAYES_FACTOR = 1 / 3
_MIN_BAYES_FACTOR_IF_SCORED = 1 / 30  # a header such as "correct" makes a forced choice ten times as likely a priori
_MAX_ROW_COUNT = 2_000  # of one curve; a random sample of more rows holds enough trials


def has_comparative(words: Iterable[str]) -> bool:
    """Return whether any of the response headers or values, `words`, is a comparative such as "longer"."""
    return any(
        _COMPARATIVE.search(normalise_key(word)) or headers.normalise_header(word) in _SHORT_COMPARATIVES
        for word in words
    )


def has_accuracy_word(words: Iterable[str]) -> bool:
    """Return whether any of the response headers or values, `words`, says that the answers are right or wrong."""
    return any(
        headers.normalise_header(word) in headers.ACCURACY or _ACCURACY_PATTERN.search(normalise_key(word))
        for word in words
    )


def is_forced_choice_plausible(curves: Sequence[Curve], is_scored: bool) -> bool:
    """Return whether the counts are compatible with a forced choice. `is_scored` means right/wrong responses."""
    rng = np.random.default_rng(0)
    indices: list[int] = rng.permutation(len(curves))[:MAX_CURVE_COUNT].tolist()
    sample = [_sample_rows(curves[index].counts, rng) for index in indices]
    evidence = compute_forced_choice_evidence(sample, _MAX_ALTERNATIVES_IF_SCORED if is_scored else MAX_ALTERNATIVES)
    return evidence is not None and evidence.is_plausible(
        _MIN_BAYES_FACTOR_IF_SCORED if is_scored else _MIN_BAYES_FACTOR
    )


def _sample_rows(counts: Counts, rng: np.random.Generator) -> Observations:
    if len(counts.rows) > _MAX_ROW_COUNT:
        indices = rng.choice(len(counts.rows), _MAX_ROW_COUNT, replace=False)
        counts = Counts(tuple(counts.rows[index] for index in indices))
    return build_observations(counts, Model("comparison"))[0]
