"""The text pipeline of ranking and suggestions: token codes, counts, TF-IDF and latent semantic analysis (LSA)."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
lazy from sklearn.utils.extmath import randomized_svd

from core.common.numbers import FloatArray, IntArray
from core.common.progress import ProgressCallback, ignore_progress

TITLE_WEIGHT = 2  # a title names the subject, where an abstract also gives the background
_BATCH_SIZE = 250  # records; small enough not to hold the GIL for long
_MAX_CACHED_LENGTH = 40  # characters; a longer chunk, such as a Japanese sentence, seldom recurs
_MIN_NORM = 1e-9  # keeps a zero vector at zero


def iter_batches(row_count: int, progress: ProgressCallback) -> Iterator[slice]:
    """Yield consecutive slices that cover `row_count` rows, reporting progress before each."""
    for start in range(0, row_count, _BATCH_SIZE):
        progress(start / row_count)
        yield slice(start, start + _BATCH_SIZE)


class TokenEncoder(dict[str, bytes]):
    """Convert texts to integer token codes, calling `encode_chunk` once per distinct whitespace-delimited chunk."""

    def __init__(self, encode_chunk: Callable[[str], Iterable[int]]) -> None:
        self._encode_chunk = encode_chunk

    def __missing__(self, chunk: str) -> bytes:
        codes = array("q", self._encode_chunk(chunk)).tobytes()
        if len(chunk) <= _MAX_CACHED_LENGTH:
            self[chunk] = codes
        return codes

    def encode_texts(self, texts: Iterable[str]) -> tuple[IntArray, IntArray]:
        """Return the code of every token in `texts`, and the index of the text that contains it."""
        buffers = [b"".join(map(self.__getitem__, text.split())) for text in texts]
        codes = np.frombuffer(b"".join(buffers), np.int64)
        return codes, np.repeat(np.arange(len(buffers)), [len(buffer) // codes.itemsize for buffer in buffers])


def count_occurrences(rows: IntArray, columns: IntArray, shape: tuple[int, int]) -> sparse.csr_array:
    """Count each (row, column) pair, in the smallest unsigned dtype that holds the counts.

    One sort of packed keys is several times faster than SciPy's conversion from coordinates.
    """
    row_count, column_count = shape
    row_starts = (np.arange(row_count + 1) * column_count).astype(np.min_scalar_type(row_count * column_count))
    keys, counts = np.unique(row_starts[rows] + columns.astype(row_starts.dtype), return_counts=True)
    row_offsets = np.searchsorted(keys, row_starts).astype(np.int32)
    indices = (keys - np.repeat(row_starts[:-1], np.diff(row_offsets))).astype(np.int32)
    return sparse.csr_array((counts.astype(np.min_scalar_type(counts.max(initial=0))), indices, row_offsets), shape)


def compute_idf(document_frequency: IntArray | NDArray[np.int32], record_count: int) -> NDArray[np.float32]:
    """Compute the smoothed inverse document frequency, 1 + ln((1 + n) / (1 + df)), as scikit-learn defines it."""
    return np.asarray(1 + np.log((1 + record_count) / (1 + document_frequency)), np.float32)


def apply_tf_idf(counts: sparse.csr_array, idf: NDArray[np.float32]) -> sparse.csr_array:
    """Weight `counts` by (1 + ln count) × `idf` and L2-normalise each row. Each `idf` is 0 or at least 1."""
    weights = (1 + np.log(counts.data, dtype=np.float32)) * idf.take(counts.indices)
    squared_weights = sparse.csr_array((np.square(weights, dtype=float), counts.indices, counts.indptr), counts.shape)
    weights /= np.repeat(np.sqrt(np.maximum(squared_weights.sum(axis=1), 1)), np.diff(counts.indptr))
    tf_idf = sparse.csr_array((weights, counts.indices.copy(), counts.indptr.copy()), counts.shape)
    tf_idf.eliminate_zeros()
    return tf_idf


def normalise_vectors(vectors: FloatArray, length: float = 1.0, axis: int = -1) -> FloatArray:
    """Scale `vectors` to Euclidean `length` along `axis`. Zero vectors stay zero."""
    norms: FloatArray = np.linalg.norm(vectors, axis=axis, keepdims=True)
    return vectors * (length / np.maximum(norms, _MIN_NORM))


@dataclass(frozen=True)
class TopicBasis:
    """The leading right singular vectors of a TF-IDF matrix, in whose span synonyms are close."""

    columns: IntArray
    """The features that the components cover."""
    components: NDArray[np.float32]
    """Shape (column, component), by decreasing singular value."""

    def project_rows(self, tf_idf: sparse.csr_array, progress: ProgressCallback = ignore_progress) -> FloatArray:
        """Return the latent semantic coordinates of `tf_idf`, with shape (row, component)."""
        batches = [
            tf_idf[batch][:, self.columns] @ self.components for batch in iter_batches(tf_idf.shape[0], progress)
        ]
        return np.vstack([self.components[:0], *batches])


def fit_topic_basis(tf_idf: sparse.csr_array, component_count: int, iteration_count: int) -> TopicBasis:
    """Fit LSA by randomised SVD with `iteration_count` power iterations, on the features in two or more rows."""
    columns = np.flatnonzero(np.bincount(tf_idf.indices, minlength=tf_idf.shape[1]) > 1)
    if not len(columns):
        return TopicBasis(columns, np.zeros((0, 1), np.float32))
    _, _, components = randomized_svd(
        tf_idf[:, columns], min(component_count, *tf_idf.shape), n_iter=iteration_count, random_state=0
    )
    return TopicBasis(columns, np.ascontiguousarray(components.T))
