"""The log-likelihood on a grid, relative to the saturated model. A row is multinomial, unless it is overdispersed."""

from collections.abc import Iterator
from copy import copy, replace

import numpy as np

from core.common.numbers import FloatArray
from core.common.progress import ProgressCallback
from core.psychometric.grid.lattice import build_lattice
from core.psychometric.grid.observations import Observations
from core.psychometric.grid.overdispersion import BetaBinomialTables, compute_saturated_log_likelihood
from core.psychometric.model.responses import compute_latent_probabilities, compute_z_score, get_lower_asymptotes
from core.psychometric.model.settings import Model, ShapeName
from core.psychometric.model.shapes import SHAPES

_CHUNK_SIZE = 100_000  # Values per block, chosen to fit in the CPU cache.
_MIN_PROBABILITY: dict[type, float] = {np.float32: 1e-30, np.float64: 1e-300}  # Keeps the logarithm finite.
_SINGLE_PRECISION_TRIALS = 5_000  # below this, float32 keeps a log-likelihood to a thousandth


class Likelihood:
    """Evaluates the log-likelihood of one curve's observations on blocks of grid points."""

    def __init__(self, data: Observations, model: Model, sign: int) -> None:
        self._model, self._sign = model, sign
        self._has_zero_asymptotes = model.fixed_guess == 0 and model.fixed_lapse == 0
        self._is_exact = model.steps is not None
        # A catch trial at an asymptote fixed at 0 is uninformative about μ and σ, and can make the likelihood 0.
        self.has_impossible_response = False
        if (model.fixed_guess if sign > 0 else model.fixed_lapse) == 0:
            catch_mask = np.isinf(data.x)
            self.has_impossible_response = bool(data.counts[::sign][:-1, catch_mask].any())
            data = data.select_rows(~catch_mask)
        # One trial is Bernoulli whatever η is.
        overdispersed_mask = (data.trials > 1) & (model.fixed_eta != 0)
        multinomial_data = data.select_rows(~overdispersed_mask)
        self._saturated_log_likelihood = float(compute_saturated_log_likelihood(multinomial_data.counts).sum())
        self._multinomial_data = multinomial_data.pool_levels()
        self._overdispersed_data = data.select_rows(overdispersed_mask)
        self._tables = BetaBinomialTables(self._overdispersed_data) if overdispersed_mask.any() else None
        use_float32 = multinomial_data.trials.sum() < _SINGLE_PRECISION_TRIALS and not (
            self._is_exact or self._has_zero_asymptotes
        )
        self._dtype = np.float32 if use_float32 else np.float64

    def with_shape(self, shape: ShapeName) -> Likelihood:
        """Return a copy that uses the sigmoid `shape` and shares this instance's lookup tables."""
        likelihood = copy(self)
        likelihood._model = replace(self._model, shape=shape)
        return likelihood

    def iter_blocks(
        self,
        mu: FloatArray,
        sigma: FloatArray,
        guess: FloatArray,
        lapse: FloatArray,
        eta: FloatArray,
        progress: ProgressCallback,
        criterion: FloatArray | None = None,
    ) -> Iterator[np.ndarray]:
        """Yield log-likelihood arrays [(γ, λ) pair, point, η] for successive chunks of the (mu, sigma, criterion)
        points.
        """
        multinomial_data, tables = (
            (self._multinomial_data, self._tables) if self._is_exact else self._bin_to_lattices(sigma)
        )
        table = tables.build_table(eta) if tables else None
        row_count = len(multinomial_data.x) + (len(tables.x) if tables else 0)
        chunk_size = max(1, _CHUNK_SIZE // (row_count * max(len(guess), len(multinomial_data.counts))))
        coordinates = [
            coordinate_values[:, None] for coordinate_values in (mu, sigma, criterion) if coordinate_values is not None
        ]
        for start in range(0, len(mu), chunk_size):
            progress(start / len(mu))
            points = [coordinate_values[start : start + chunk_size] for coordinate_values in coordinates]
            block = None
            if tables and table is not None:
                psi, complement = self._iter_probabilities(tables.x, points, guess, lapse, np.float32)
                block = tables.interpolate_table(table, psi, complement).reshape(len(guess), -1, len(eta))
            if len(multinomial_data.x):
                log_likelihood = self._sum_multinomial_terms(multinomial_data, points, guess, lapse)[:, :, None]
                block = np.repeat(log_likelihood, len(eta), axis=2) if block is None else block + log_likelihood
            assert block is not None
            yield block

    def _bin_to_lattices(self, sigma: FloatArray) -> tuple[Observations, BetaBinomialTables | None]:
        multinomial_data, tables = self._multinomial_data, self._tables
        if lattice := build_lattice(multinomial_data, sigma):
            multinomial_data = Observations(lattice.x, (lattice.weights @ multinomial_data.counts.T).T)
        if lattice := build_lattice(self._overdispersed_data, sigma):
            tables = BetaBinomialTables(self._overdispersed_data, lattice)
        return multinomial_data, tables

    def _iter_probabilities(
        self, x: FloatArray, points: list[FloatArray], guess: FloatArray, lapse: FloatArray, dtype: type
    ) -> Iterator[np.ndarray]:
        """Yield each response's probability as an array [(γ, λ) pair, point × row]."""
        asymptotes = get_lower_asymptotes(self._model, guess, lapse)
        amplitude: np.ndarray = np.asarray(1 - sum(asymptotes), dtype)[:, None]
        for asymptote, latent_probability in zip(
            asymptotes, compute_latent_probabilities(self._model, self._sign, x, *points), strict=True
        ):
            probability = (
                amplitude * np.maximum(latent_probability, _MIN_PROBABILITY[dtype]).astype(dtype, copy=False).ravel()
            )
            probability += asymptote.astype(dtype)[:, None]
            yield probability

    def _sum_multinomial_terms(
        self, data: Observations, points: list[FloatArray], guess: FloatArray, lapse: FloatArray
    ) -> np.ndarray:
        if self._has_zero_asymptotes and not self._model.has_criterion:
            shape, z = SHAPES[self._model.shape], compute_z_score(data.x - points[0], points[1])
            cdf_counts, sf_counts = data.counts[:: self._sign]
            log_likelihood: np.ndarray = (shape.log_cdf(z) @ cdf_counts + shape.log_sf(z) @ sf_counts)[
                None
            ] - self._saturated_log_likelihood
            return log_likelihood
        total = -self._saturated_log_likelihood
        probabilities = self._iter_probabilities(data.x, points, guess, lapse, self._dtype)
        for probability, counts in zip(probabilities, data.counts.astype(self._dtype), strict=True):
            total += np.log(probability, out=probability).reshape(-1, len(counts)) @ counts
        return np.reshape(total, (len(guess), -1))
