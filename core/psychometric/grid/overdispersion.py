"""Beta-binomial rows: with overdispersion η a row is BetaBinomial(n, Ψν, (1 − Ψ)ν), where ν = 1/η² − 1."""

import numpy as np
from scipy.special import expit, gammaln
lazy from scipy.sparse import csr_array

from core.common.numbers import FloatArray
from core.psychometric.grid.lattice import Lattice
from core.psychometric.grid.observations import Observations

_TABLE_NODES = 80  # enough that interpolation moves an endpoint by about a hundredth of an SD
_SHARED_NODES = 256  # as many for the same precision, where one set of nodes serves every row
_MAX_SCALE = 1.5  # In logits; beyond it a log-likelihood is nearly linear.
_LOGIT_LIMIT = 70.0  # the logit of the smallest probability that the likelihood passes in


def compute_saturated_log_likelihood(counts: FloatArray) -> FloatArray:
    """Compute the saturated log-likelihood of `counts` [response, …], without the multinomial coefficient."""
    proportions: FloatArray = counts / counts.sum(axis=0)
    proportions = np.maximum(proportions, 1e-300)
    log_likelihood: FloatArray = (counts * np.log(proportions)).sum(axis=0)
    return log_likelihood


def compute_concentration(eta: FloatArray) -> FloatArray:
    """Compute ν = 1/η² − 1, capped where the beta-binomial equals the binomial to within rounding."""
    return 1 / np.maximum(eta, 1e-5) ** 2 - 1


class BetaBinomialTables:
    """Lookup tables of beta-binomial log-likelihoods, one for each distinct pair of counts.

    The nodes are uniform in ±log(1 + |d|/s), where d is logit Ψ minus the row's empirical logit and s is about its
    standard error, so that rows of five trials and of a million have the same resolution. Summing interpolated rows is
    then a sparse–dense matrix product over all η. On a lattice all rows share their nodes, and each point's table is
    the weighted sum of the rows' tables.
    """

    def __init__(self, data: Observations, lattice: Lattice | None = None) -> None:
        count_pairs, pair_indices = np.unique(data.greater + 1j * data.less, return_inverse=True)
        self._greater, self._less = count_pairs.real[:, None, None], count_pairs.imag[:, None, None]
        self.x, self._node_count, self._mixture_weights = data.x, _TABLE_NODES, None
        centre = np.log((count_pairs.real + 0.5) / (count_pairs.imag + 0.5))
        scale = np.minimum(2 * np.sqrt(1 / (count_pairs.real + 0.5) + 1 / (count_pairs.imag + 0.5)), _MAX_SCALE)
        if lattice:
            self.x, self._node_count = lattice.x, _SHARED_NODES
            self._mixture_weights = lattice.weights @ csr_array(
                (np.ones(len(pair_indices)), (np.arange(len(pair_indices)), pair_indices))
            )
            centre, scale, pair_indices = np.zeros(1), np.full(1, _MAX_SCALE), np.zeros(len(lattice.x), int)
        half_width = np.log1p((_LOGIT_LIMIT + 1 + np.abs(centre)) / scale)
        warped_nodes = half_width[:, None] * (np.arange(self._node_count) * (2 / (self._node_count - 1)) - 1)
        logits = (centre[:, None] + np.sign(warped_nodes) * np.expm1(np.abs(warped_nodes)) * scale[:, None])[:, :, None]
        self._psi, self._complement = expit(logits), expit(-logits)
        self._saturated_log_likelihood = compute_saturated_log_likelihood(np.array([self._greater, self._less]))
        self._cached_table: tuple[bytes, np.ndarray] = b"", np.empty(0)
        self._row_offsets = (self._node_count * (np.arange(len(pair_indices)) if lattice else pair_indices)).astype(
            np.int32
        )
        self._row_transforms = np.array([centre, 1 / scale, (self._node_count - 1) / 2 / half_width], np.float32)[
            :, pair_indices
        ]

    def build_table(self, eta: FloatArray) -> np.ndarray:
        """Return the table for `eta`: [0] holds the values [count pair × node, η], [1] their forward differences."""
        key, table = self._cached_table
        if key != eta.tobytes():  # Alternative shapes share one table.
            nu = compute_concentration(eta)
            a, b = self._psi * nu, self._complement * nu
            log_likelihoods = gammaln(self._greater + a) - gammaln(a) + gammaln(self._less + b) - gammaln(b)
            log_likelihoods += gammaln(nu) - gammaln(self._greater + self._less + nu) - self._saturated_log_likelihood
            # Chords lie below a concave function, by a twelfth of its second difference on average.
            log_likelihoods[:, 1:-1] -= (
                log_likelihoods[:, 2:] - 2 * log_likelihoods[:, 1:-1] + log_likelihoods[:, :-2]
            ) / 12
            if self._mixture_weights is not None:
                log_likelihoods = self._mixture_weights @ log_likelihoods.reshape(len(log_likelihoods), -1)
            log_likelihoods = log_likelihoods.reshape(-1, len(eta))
            table = np.zeros((2, *log_likelihoods.shape), np.float32)
            table[0], table[1, :-1] = log_likelihoods, log_likelihoods[1:] - log_likelihoods[:-1]
            self._cached_table = eta.tobytes(), table
        return table

    def interpolate_table(self, table: np.ndarray, psi: np.ndarray, complement: np.ndarray) -> np.ndarray:
        """Interpolate `table` at the probabilities `psi`, and sum over rows. Overwrites `psi` and `complement`."""
        row_count = len(self.x)
        centre, inverse_scale, nodes_per_unit = np.tile(self._row_transforms, psi.shape[1] // row_count)
        psi /= complement
        distance = np.log(psi, out=psi)
        distance -= centre
        distance *= inverse_scale
        position = np.abs(distance, out=complement)
        position += 1
        np.copysign(np.log(position, out=position), distance, out=position)
        position *= nodes_per_unit
        position += (self._node_count - 1) / 2
        node = np.floor(np.clip(position, 0, self._node_count - 1.001, out=position), out=distance)
        position -= node
        index = node.astype(np.int32)
        index += np.tile(self._row_offsets, psi.shape[1] // row_count)
        row_pointers = np.arange(0, index.size + 1, row_count, dtype=np.int32)
        selection_matrix = csr_array(
            (position.ravel(), index.ravel(), row_pointers), shape=(len(row_pointers) - 1, len(table[0]))
        )
        log_likelihood: np.ndarray = selection_matrix @ table[1]
        selection_matrix.data.fill(1)
        log_likelihood += selection_matrix @ table[0]
        return log_likelihood
