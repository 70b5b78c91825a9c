"""TF-IDF, term-presence and latent semantic matrices of a set of records."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import replace
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count

import numpy as np
from scipy import sparse

from core.common.numbers import BoolArray, FloatArray, IntArray
from core.common.progress import ProgressCallback, scale_progress
from core.retrieval.records import Record
from core.retrieval.text.corpus import iter_passages
from core.retrieval.text.stop_words import COPYRIGHT_PATTERN, FUNCTION_WORDS, is_generic_word
from core.retrieval.text.tokenizer import UNSPACED_CHARACTERS, normalise_for_search
from core.retrieval.text.vectorization import (
    TITLE_WEIGHT,
    TokenEncoder,
    apply_tf_idf,
    compute_idf,
    count_occurrences,
    fit_topic_basis,
    iter_batches,
    normalise_vectors,
)

_KANJI_CHARACTERS = "\u3005\u3400-\u9fff"
_TOKEN_PATTERN = re.compile(
    f"[^\\W_{UNSPACED_CHARACTERS}]+|[{_KANJI_CHARACTERS}]+|[\u30a1-\u30fa\u30fc]+|[^\\w\\s-]|[{UNSPACED_CHARACTERS}]+?"
)
_KANJI_RUN_PATTERN = re.compile(f"[{_KANJI_CHARACTERS}]+")
_UNSPACED_PATTERN = re.compile(f"[{UNSPACED_CHARACTERS}]")
_SUFFIX_PATTERN = re.compile(
    r"(?<=[a-z]{5})(?:(?<=i)[sz](?:ation|ing|ed|e)|ou?r(?:al)?|ation|ion|ment|itie|ity|ive|ie|er|al|ly|ic|y)$"
    r"|(?<=[a-z]{4})(?:ing|ed|e)$"
)
"""Inflections, and the endings that British and American spelling disagree on."""
_PLURAL_PATTERN = re.compile(r"(?<=[a-z]{3}[^s])s$")
_MAX_NGRAM_LENGTH = 4  # kanji; longer compounds are made of shorter words
_TOPIC_COUNT = 40  # embeddings weight all components equally, so weaker ones would add noise
_SVD_ITERATION_COUNT = 4  # the leading components are used separately, so they must have converged
_MIN_STEM_PRECISION = 0.5  # the fraction of a truncated term's matches that must be inflections of its word
# Terms with a lower document frequency overfit these records.
_MIN_RECORD_COUNT, _MIN_RECORD_FRACTION = 3, 0.005
_MIN_TITLE_COUNT, _MIN_TITLE_FRACTION = 2, 0.03
_MAX_CODE_POINT = "\U0010ffff"


@dataclass(frozen=True)
class Features:
    """Text features of a set of records, with the candidate search terms."""

    tf_idf: sparse.csr_array
    """Shape (record, feature), with L2-normalised rows."""
    candidates: list[str]
    """Candidate search terms."""
    names: list[str]
    """The most frequent word of each candidate, without wildcard or quotes."""
    is_title_term: BoolArray
    """Whether each candidate is common in titles and keywords: topic words are, "hundred" and "think" are not."""
    presence: sparse.csr_array
    """Shape (candidate, record): 1 where the candidate matches."""
    topics: FloatArray
    """Shape (record, component): latent semantic coordinates, by decreasing singular value."""

    def select_records(self, record_indices: IntArray) -> Features:
        """Return the features of the records at `record_indices`."""
        return replace(
            self,
            tf_idf=self.tf_idf[record_indices],
            presence=self.presence[:, record_indices],
            topics=self.topics[record_indices],
        )

    @cached_property
    def embeddings(self) -> FloatArray:
        """Unit vectors of shape (candidate, component). Terms that occur in similar records are close."""
        return self.compute_embedding(self.presence)

    def compute_embedding(self, membership: sparse.csr_array | BoolArray) -> FloatArray:
        """Return the unit vector from the latent centroid of all records to that of those in `membership`."""
        coordinates = normalise_vectors(self.topics.astype(float), axis=0)
        return normalise_vectors(membership @ (coordinates - coordinates.mean(axis=0)))


def _is_content_word(token: str) -> bool:
    if _UNSPACED_PATTERN.match(token):
        return len(token) > 1
    return len(token) > 2 and token not in FUNCTION_WORDS and not token[0].isdigit()


def _is_topical(term_name: str) -> bool:
    """Return whether `term_name` starts with a non-generic word. A bigram may end in one ("decision support")."""
    return not is_generic_word(term_name.strip('"').split()[0])


def _iter_tokens(text: str) -> Iterator[str]:
    """Yield the words and punctuation of `text`; in Japanese, katakana runs, kanji runs and their n-grams."""
    for token in _TOKEN_PATTERN.findall(text):
        yield token
        if _KANJI_RUN_PATTERN.match(token):
            for length in range(2, min(_MAX_NGRAM_LENGTH + 1, len(token))):
                yield from (token[start : start + length] for start in range(len(token) - length + 1))


@dataclass(frozen=True)
class _TermCounts:
    names: list[str]
    counts: sparse.csr_array
    """Shape (record, name)."""
    title_counts: IntArray
    """How often each name is in a title, a keyword or a heading, where authors and indexers name the topic."""
    fragments: set[str]
    """Kanji n-grams never seen as a complete run. They are model features but not candidate words."""


def _count_terms(records: Sequence[Record], progress: ProgressCallback) -> _TermCounts:
    """Count the content words of `records`, and the bigrams of ASCII content words that occur more than once."""
    token_ids: dict[str, int] = defaultdict(count().__next__)
    encoder = TokenEncoder(lambda chunk: map(token_ids.__getitem__, _iter_tokens(chunk)))
    kanji_runs: set[str] = set()
    passage_records: list[int] = []
    passage_fields: list[str] = []
    batches = []
    for batch in iter_batches(len(records), progress):
        texts, first_passage = [], len(passage_records)
        for record_index, record in enumerate(records[batch], batch.start):
            for field, text in iter_passages(record):
                texts.append(COPYRIGHT_PATTERN.sub("", normalise_for_search(text)))
                passage_records.append(record_index)
                passage_fields.append(field)
        kanji_runs.update(*(_KANJI_RUN_PATTERN.findall(text) for text in texts if not text.isascii()))
        codes, text_indices = encoder.encode_texts(texts)
        batches.append((codes, first_passage + text_indices))
    codes, passages = map(np.concatenate, zip(*batches, strict=True))
    batches.clear()
    tokens = list(token_ids)
    is_content = np.array([_is_content_word(token) for token in tokens], bool)
    is_word = is_content[codes]
    is_ascii_word = is_word & np.array([token.isascii() for token in tokens], bool)[codes]
    is_bigram = is_ascii_word[:-1] & is_ascii_word[1:] & (passages[:-1] == passages[1:])
    # A word's key is its code, and a bigram's key is the two-digit number (first code + 1, second code).
    keys = np.r_[codes[is_word], (codes[:-1][is_bigram] + 1) * len(tokens) + codes[1:][is_bigram]]
    passages = np.r_[passages[is_word], passages[1:][is_bigram]]
    del codes
    distinct_keys, key_indices, key_counts = np.unique(keys, return_inverse=True, return_counts=True)
    is_term = (distinct_keys < len(tokens)) | (key_counts > 1)
    is_counted = is_term[key_indices]
    term_ids, passages = (np.cumsum(is_term) - 1)[key_indices[is_counted]], passages[is_counted]
    term_names = [
        f'"{tokens[first_token_id - 1]} {tokens[second_token_id]}"' if first_token_id else tokens[second_token_id]
        for first_token_id, second_token_id in (divmod(key, len(tokens)) for key in distinct_keys[is_term].tolist())
    ]
    fields = np.array(passage_fields)
    repeat_counts = np.where(fields == "title", TITLE_WEIGHT, 1)[passages]
    counts = count_occurrences(
        np.repeat(np.array(passage_records)[passages], repeat_counts),
        np.repeat(term_ids, repeat_counts),
        (len(records), len(term_names)),
    )
    title_counts = np.bincount(term_ids[(fields != "abstract")[passages]], minlength=len(term_names))
    return _TermCounts(term_names, counts, title_counts, set(filter(_KANJI_RUN_PATTERN.match, tokens)) - kanji_runs)


def _build_grouping_matrix(groups: list[list[int]], row_count: int) -> sparse.csc_array:
    column_offsets = np.cumsum([0, *map(len, groups)])
    rows = np.fromiter((row for rows in groups for row in rows), int, column_offsets[-1])
    return sparse.csc_array((np.ones(len(rows)), rows, column_offsets), (row_count, len(groups)))


def find_common_prefix(strings: Sequence[str]) -> str:
    """Return the longest prefix of all `strings`, which must not be empty."""
    prefix = strings[0]
    for string in strings:
        while not string.startswith(prefix):
            prefix = prefix[:-1]
    return prefix


def _group_by_stem(term_names: list[str], document_frequency: IntArray) -> list[list[int]]:
    """Group the ids of the terms that occur in two or more records by stem, most frequent first."""
    stem_word = cache(lambda word: _SUFFIX_PATTERN.sub("", _PLURAL_PATTERN.sub("", word)))
    stem_groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for term_id in np.argsort(-document_frequency, kind="stable")[: (document_frequency > 1).sum()].tolist():
        first_word, _, last_word = term_names[term_id].removesuffix('"').rpartition(" ")
        stem_groups[first_word, stem_word(last_word)].append(term_id)
    return list(stem_groups.values())


def _select_candidates(
    term_counts: _TermCounts, document_frequency: list[int], stem_groups: list[list[int]]
) -> dict[str, list[int]]:
    """Map each candidate search term to the ids of the terms that it matches, most frequent first."""
    term_names, min_frequency = (
        term_counts.names,
        max(_MIN_RECORD_COUNT, _MIN_RECORD_FRACTION * term_counts.counts.shape[0]),
    )
    sorted_terms = sorted(
        (term_name, term_id)
        for term_id, term_name in enumerate(term_names)
        if document_frequency[term_id] > 1 or term_name[0] != '"'
    )
    term_ids_by_candidate: dict[str, list[int]] = {}
    for stem_group in stem_groups:
        stem_frequency = sum(document_frequency[term_id] for term_id in stem_group)
        if stem_frequency < min_frequency:
            continue
        stem = find_common_prefix([term_names[term_id] for term_id in stem_group]).removesuffix('"')
        prefix_term_ids = [
            term_id
            for _, term_id in sorted_terms[
                bisect_left(sorted_terms, (stem,)) : bisect_left(sorted_terms, (stem + _MAX_CODE_POINT,))
            ]
        ]
        # Reject a stem that mostly matches unrelated words, as rat* matches "rate".
        if len(stem_group) > 1 and stem_frequency >= _MIN_STEM_PRECISION * sum(
            document_frequency[term_id] for term_id in prefix_term_ids
        ):
            term_ids_by_candidate[stem + ('*"' if stem[0] == '"' else "*")] = sorted(
                prefix_term_ids, key=lambda prefix_term_id: -document_frequency[prefix_term_id]
            )
        else:
            term_ids_by_candidate |= {
                term_names[term_id]: [term_id] for term_id in stem_group if document_frequency[term_id] >= min_frequency
            }
    return {
        term: term_ids
        for term, term_ids in term_ids_by_candidate.items()
        if term not in term_counts.fragments and _is_topical(term_names[term_ids[0]])
    }


def extract_features(records: Sequence[Record], progress: ProgressCallback) -> Features:
    """Compute sublinear TF-IDF features, candidate terms and latent semantic coordinates of `records`."""
    term_counts = _count_terms(records, scale_progress(progress, 0, 2))
    progress(0.6)
    term_names, counts = term_counts.names, term_counts.counts
    document_frequency = np.bincount(counts.indices, minlength=len(term_names))
    stem_groups = _group_by_stem(term_names, document_frequency)
    stem_counts = sparse.csr_array(counts @ _build_grouping_matrix(stem_groups, len(term_names)))
    idf = compute_idf(np.bincount(stem_counts.indices, minlength=len(stem_groups)), len(records))
    tf_idf = apply_tf_idf(stem_counts, idf)
    progress(0.7)
    term_ids_by_candidate = _select_candidates(term_counts, document_frequency.tolist(), stem_groups)
    presence = sparse.csr_array(
        (counts @ _build_grouping_matrix(list(term_ids_by_candidate.values()), len(term_names))).T
    )
    presence.data[:] = 1
    display_names = [term_names[term_ids[0]].strip('"') for term_ids in term_ids_by_candidate.values()]
    title_counts = np.array(
        [term_counts.title_counts[term_ids].sum() for term_ids in term_ids_by_candidate.values()], float
    )
    is_title_term = title_counts >= np.maximum(_MIN_TITLE_COUNT, _MIN_TITLE_FRACTION * presence.sum(axis=1))
    progress(0.8)
    topic_basis = fit_topic_basis(tf_idf, _TOPIC_COUNT, _SVD_ITERATION_COUNT)
    topics = topic_basis.project_rows(tf_idf, scale_progress(progress, 9, 10))
    return Features(tf_idf, list(term_ids_by_candidate), display_names, is_title_term, presence, topics)
