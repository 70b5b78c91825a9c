"""Vectorise records: hashed TF-IDF of words, stems and bigrams, plus latent semantic components."""

import re
import zlib
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy import sparse

from core.common.numbers import FloatArray, IntArray
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.common.synonyms import fold_text
from core.retrieval.records import Record
from core.retrieval.text.tokenizer import UNSPACED_CHARACTERS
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

_KATAKANA_CHARACTERS = "\u30a1-\u30fa\u30fc\uff66-\uff9f"
_HIRAGANA_CHARACTERS = "\u3041-\u3096"
WORD_PATTERN = re.compile(
    f"[^\\W_{UNSPACED_CHARACTERS}{_KATAKANA_CHARACTERS}]+|[{_KATAKANA_CHARACTERS}]+|[{_HIRAGANA_CHARACTERS}]+|[{UNSPACED_CHARACTERS}]"
)
"""Each kanji is one token, so that bigrams are the two-character words of Japanese and Chinese."""

_STEM_LENGTH = 5  # truncation merges inflections in any suffixing language
_MAX_ABSTRACT_LENGTH = 6_000  # of an abstract: more is a full text pasted in, and would slow everything
_KEYWORD_WEIGHT = 0.55  # below 1, like the topic weight, so that the text dominates
_TOPIC_WEIGHT = 0.45
_TOPIC_COUNT = 60  # few enough to be topics and not single words
_TOPIC_SAMPLE_SIZE = 3_000  # enough to find the broad topics of any collection
_SVD_ITERATION_COUNT = 2  # the SVM needs only the subspace, and not each singular vector
_BUCKET_BITS = 24  # features are hashed, which avoids a vocabulary of millions of bigrams
_BUCKET_COUNT, _BUCKET_MASK = 1 << _BUCKET_BITS, (1 << _BUCKET_BITS) - 1
_BIGRAM_MULTIPLIER, _KEYWORD_SALT = 2_654_435_761, 0x5BD1E9  # arbitrary odd hash constants


def _hash_feature(feature: str) -> int:
    return zlib.crc32(feature.encode()) & _BUCKET_MASK


def _hash_word(word: str) -> int:
    """Return the bucket of `word` in the low bits, and above them that of its stem, or 0 if it is too short."""
    folded_word = fold_text(word)
    stem = _hash_feature(folded_word[:_STEM_LENGTH] + "*") if len(folded_word) >= _STEM_LENGTH else 0
    return stem << _BUCKET_BITS | _hash_feature(folded_word)


def _create_encoder() -> TokenEncoder:
    hash_word = cache(_hash_word)
    return TokenEncoder(lambda chunk: map(hash_word, WORD_PATTERN.findall(chunk)))


def _unpack_buckets(codes: IntArray, salt: int = 0) -> tuple[IntArray, IntArray, IntArray]:
    """Return the buckets of each word, each bigram and each stem, from the words' `codes`."""
    unigrams = (codes & _BUCKET_MASK) ^ salt
    return unigrams, (unigrams[:-1] * _BIGRAM_MULTIPLIER + unigrams[1:]) & _BUCKET_MASK, codes >> _BUCKET_BITS


def _count_features(texts: Sequence[str], encoder: TokenEncoder, salt: int = 0) -> sparse.csr_array:
    """Return feature counts of shape (text, bucket)."""
    codes, rows = encoder.encode_texts(texts)
    unigrams, bigrams, stems = _unpack_buckets(codes, salt)
    is_bigram, has_stem = rows[:-1] == rows[1:], stems > 0
    return count_occurrences(
        np.concatenate([rows, rows[1:][is_bigram], rows[has_stem]]),
        np.concatenate([unigrams, bigrams[is_bigram], stems[has_stem]]),
        (len(texts), _BUCKET_COUNT),
    )


def _get_weighted_text(record: Record) -> str:
    return f"{record.title} " * TITLE_WEIGHT + record.abstract[:_MAX_ABSTRACT_LENGTH]


def _join_keywords(record: Record) -> str:
    return " ".join([*record.keywords, *(heading.name for heading in record.headings)])


class TfIdfFeatures:
    """Hashed TF-IDF features of `records`."""

    def __init__(self, records: Sequence[Record], progress: ProgressCallback = ignore_progress) -> None:
        self.records, encoder = records, _create_encoder()
        document_frequency, batch_counts = np.zeros(_BUCKET_COUNT, np.int32), []
        for batch in iter_batches(len(records), scale_progress(progress, 0, 1.5)):
            text_counts = _count_features([_get_weighted_text(record) for record in records[batch]], encoder)
            keyword_counts = _count_features(
                [_join_keywords(record) for record in records[batch]], encoder, _KEYWORD_SALT
            )
            buckets, bucket_counts = np.unique(np.r_[text_counts.indices, keyword_counts.indices], return_counts=True)
            document_frequency[buckets] += bucket_counts.astype(np.int32)  # np.add.at would hold the GIL
            batch_counts.append((text_counts, keyword_counts))
        # Features that occur in one record do not generalise. They all map to column 0, which has weight 0.
        shared_buckets = np.flatnonzero(document_frequency > 1)
        self._idf = np.insert(compute_idf(document_frequency[shared_buckets], len(records)), 0, 0)
        del document_frequency
        self._column_by_bucket = np.zeros(_BUCKET_COUNT, np.int32)
        self._column_by_bucket[shared_buckets] = np.arange(1, len(shared_buckets) + 1)
        rows = []
        for _ in iter_batches(len(records), scale_progress(progress, 2, 3)):
            text_vectors, keyword_vectors = map(self._weight_counts, batch_counts.pop(0))
            rows.append(text_vectors + np.float32(_KEYWORD_WEIGHT) * keyword_vectors)
        self.tf_idf = sparse.vstack(rows, "csr")
        """Shape (record, feature)."""

    def _weight_counts(self, counts: sparse.csr_array) -> sparse.csr_array:
        """Convert `counts` of shape (text, bucket) to TF-IDF vectors of shape (text, feature)."""
        columns, shape = self._column_by_bucket.take(counts.indices), (counts.shape[0], len(self._idf))
        return apply_tf_idf(sparse.csr_array((counts.data, columns, counts.indptr), shape), self._idf)

    def vectorize_text(self, text: str) -> sparse.csr_array:
        """Return the TF-IDF vector of `text`, with shape (1, feature)."""
        return self._weight_counts(_count_features([text], _create_encoder()))

    def compute_word_contributions(self, words: Sequence[str], weights: FloatArray) -> FloatArray:
        """Return each consecutive word's contribution to the linear score with `weights`, splitting bigrams evenly."""
        codes = np.array([_hash_word(word) for word in words], np.int64)
        unigrams, bigrams, stems = (self._column_by_bucket[buckets] for buckets in _unpack_buckets(codes))
        contributions: FloatArray = weights[unigrams] * self._idf[unigrams] + weights[stems] * self._idf[stems]
        half_contributions = weights[bigrams] * self._idf[bigrams] / 2
        contributions[:-1] += half_contributions
        contributions[1:] += half_contributions
        return contributions


class RecordFeatures(TfIdfFeatures):
    """TF-IDF and latent semantic features of `records`, for ranking."""

    def __init__(self, records: Sequence[Record], progress: ProgressCallback = ignore_progress) -> None:
        super().__init__(records, scale_progress(progress, 0, 1.25))
        progress(0.8)
        sample_indices = np.random.default_rng(0).permutation(len(records))[:_TOPIC_SAMPLE_SIZE]
        self._topic_basis = fit_topic_basis(self.tf_idf[sample_indices], _TOPIC_COUNT, _SVD_ITERATION_COUNT)
        self.topics = self.project_to_topics(self.tf_idf, scale_progress(progress, 9, 10))
        """The latent semantic coordinates, with shape (record, component)."""

    def project_to_topics(self, rows: sparse.csr_array, progress: ProgressCallback = ignore_progress) -> FloatArray:
        """Project TF-IDF `rows` onto the latent semantic components, with length `_TOPIC_WEIGHT`."""
        return normalise_vectors(self._topic_basis.project_rows(rows, progress), _TOPIC_WEIGHT)
