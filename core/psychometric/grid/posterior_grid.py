"""The posterior mass on a grid, and the adaptation of the axes to that mass."""

from dataclasses import dataclass
from functools import cached_property
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.grid.axis import GridAxis, Marginal
from core.psychometric.model.settings import Range

PARAMETERS = ("guess", "lapse", "mu", "sigma", "criterion", "eta")
"""The order of a grid's dimensions. A fixed parameter has one cell and no axis."""
LATENT_PARAMETERS = ("mu", "sigma", "criterion")
"""The parameters of the latent comparison, as opposed to the rates."""

_NEGLIGIBLE_MASS = 4e-6  # Excluded at each end of a new axis: a tenth of the tail of a 99.99% interval.
_MAX_TAIL_MASS = 1.5e-4  # More mass outside the axis could shift a 95% endpoint in a heavy tail.
_MAX_EXTRAPOLATED_MASS = 0.01  # with more than this beyond an end, the tail cannot be extrapolated
_RATE_TOLERANCE_FACTOR = 10  # Scales both limits: a rate's tail barely affects μ and σ, and is overestimated.
_TAIL_BLOCK_COUNT = 24  # Per axis; the last cells of a fine axis show only the truncation of a ridge.
_MAX_DECAY_RATIO = 0.8  # Between blocks; a slower decay, or growth, is clamped to this ratio.
_MAX_EXTENSION = 2.5  # in warped units, which is a factor of 12 in a tail
_RIDGE_CELLS = 50  # an axis is this fine only where refining has met a thin ridge
_ONE_SD_QUANTILES = (0.16, 0.5, 0.84)
# How many cells a peak spans from −1 to +1 SD.
_MIN_PEAK_CELLS = 0.25  # A narrower width estimate would be unreliable.
_LOCATED_PEAK_CELLS = 1.1  # The location and width can be estimated from the three highest cells.
_RESOLVED_PEAK_CELLS = 2.2  # With fewer, it may be part of a thin ridge, and quantiles reflect the cells.
_CONVERGED_PEAK_CELLS = 4.0  # its quantiles can be interpolated
_CONVERGED_PEAK_FRACTION = 0.11  # Of the cells of an axis that was enlarged for precision.
_GAUSSIAN_SPAN = 0.8  # from −1 to +1 SD, times the density at the peak
_SPIKE_WIDTH_RATIO = 0.35  # Peak width over total width; less implies a broad base. An exponential has 0.48.
_LINEAR_REGION_FACTOR = 0.75  # Cells are nearly uniform within this many ±1 SD spans of the median.
_MIN_ZOOM_GAIN = 1.5  # The gain in peak resolution that justifies another evaluation.
_MIN_RATE_ZOOM_GAIN = 2.0
_MIN_MASS_AT_ZERO = 0.01  # in the first cell, to count as reaching down to 0
_FLOAT_RESOLUTION = 1e-14
# Maximum cell widths, in conditional SDs. Midpoint sums of a Gaussian are accurate to 1e-3 even at 1.6, but
# quantiles of the latent parameters are interpolated, which needs finer cells.
_MAX_LATENT_CELL_WIDTH = 1.1
_MAX_RATE_CELL_WIDTH = 1.6


class ZoomResult(NamedTuple):
    """The outcome of one step of axis adaptation."""

    axes: dict[str, GridAxis]
    """The new axes, adapted to the grid's mass."""
    is_located: bool
    """Whether the grid resolved the mass well enough for the new axes to be reliable."""
    is_converged: bool
    """Whether the new axes barely improve on the grid's axes."""
    resolution_gains: dict[str, float]
    """For each axis, the ratio of new to old cell counts across the peak."""


@dataclass(frozen=True)
class PosteriorGrid:
    """The normalised posterior mass in each grid cell, with dimensions in the order of `PARAMETERS`."""

    axes: dict[str, GridAxis]
    mass: np.ndarray
    log_evidence: float
    limits: dict[str, Range]

    @cached_property
    def mass_without_eta(self) -> FloatArray:
        """The mass with η summed out."""
        flat_mass = self.mass.reshape(-1, self.mass.shape[-1])
        summed_mass: FloatArray = (
            (flat_mass @ np.ones(flat_mass.shape[1], flat_mass.dtype)).astype(float).reshape(self.mass.shape[:-1])
        )
        return summed_mass

    @cached_property
    def latent_mass(self) -> FloatArray:
        """The mass of (μ, σ, C)."""
        return self.mass_without_eta.sum(axis=(0, 1))

    @cached_property
    def joint_mass(self) -> FloatArray:
        """The mass of (μ, σ)."""
        return self.latent_mass.sum(axis=2)

    @cached_property
    def marginal_masses(self) -> dict[str, FloatArray]:
        """The marginal mass along each axis, by parameter name."""
        masses = {"mu": self.joint_mass.sum(axis=1), "sigma": self.joint_mass.sum(axis=0)}
        if "criterion" in self.axes:
            masses["criterion"] = self.latent_mass.sum(axis=(0, 1))
        if "guess" in self.axes or "lapse" in self.axes:
            asymptotes = self.mass_without_eta.sum(axis=(2, 3, 4))
            masses |= {"guess": asymptotes.sum(axis=1), "lapse": asymptotes.sum(axis=0)}
        if "eta" in self.axes:
            flat_mass = self.mass.reshape(-1, self.mass.shape[-1])
            masses["eta"] = (np.ones(len(flat_mass), flat_mass.dtype) @ flat_mass).astype(float)
        return masses

    def compute_marginal(self, parameter_name: str) -> Marginal:
        """Compute the smoothed marginal distribution of `parameter_name`."""
        return Marginal.from_axis(self.axes[parameter_name], self.marginal_masses[parameter_name])

    def zoom_axes(self) -> ZoomResult:
        """Propose axes that are centred on the posterior mass, and report whether they have converged."""
        tails = {
            parameter_name: _estimate_tail_masses(
                axis, self.marginal_masses[parameter_name], self.limits[parameter_name]
            )
            for parameter_name, axis in self.axes.items()
        }
        tail_masses = {
            parameter_name: max(mass for mass, _ in axis_tails) for parameter_name, axis_tails in tails.items()
        }
        # A diagonal ridge that leaves one axis is truncated on the others, so their ranges must not shrink.
        keep_range = self.axes["mu"].size >= _RIDGE_CELLS and any(
            tail_masses.get(parameter_name, 0) > _MAX_TAIL_MASS for parameter_name in LATENT_PARAMETERS
        )
        axes, resolution_gains, is_located, is_converged = {}, {}, True, True
        for parameter_name, axis in self.axes.items():
            is_latent = parameter_name in LATENT_PARAMETERS
            axes[parameter_name], peak_cells, resolution_gains[parameter_name] = _zoom_axis(
                axis,
                self.marginal_masses[parameter_name],
                self.limits[parameter_name],
                tails[parameter_name],
                keep_range and is_latent,
                parameter_name != "mu",
            )
            tolerance_factor = 1 if is_latent else _RATE_TOLERANCE_FACTOR
            is_gain_small = resolution_gains[parameter_name] < (_MIN_ZOOM_GAIN if is_latent else _MIN_RATE_ZOOM_GAIN)
            is_located &= (is_gain_small or peak_cells >= _LOCATED_PEAK_CELLS) and tail_masses[
                parameter_name
            ] <= tolerance_factor * _MAX_EXTRAPOLATED_MASS
            is_converged &= (
                is_gain_small or peak_cells >= max(_CONVERGED_PEAK_CELLS, _CONVERGED_PEAK_FRACTION * axis.size)
            ) and tail_masses[parameter_name] <= tolerance_factor * _MAX_TAIL_MASS
        return ZoomResult(axes, is_located, is_converged, resolution_gains)

    @cached_property
    def _sqrt_mass(self) -> FloatArray:
        return np.sqrt(self.mass_without_eta)

    def compute_coarseness(self, parameter_name: str) -> float:
        """Compute the ratio of the cell width of `parameter_name` to the largest accurate width, given the other
        parameters.

        Adjacent slices of a Gaussian with SD s, at spacing h, have an overlap of exp(−h²/8s²).
        """
        if parameter_name == "eta":
            sqrt_mass = np.sqrt(self.marginal_masses[parameter_name])[:, None]
        else:
            sqrt_mass = self._sqrt_mass.swapaxes(0, PARAMETERS.index(parameter_name)).reshape(
                self.axes[parameter_name].size, -1
            )
        lower_slices, upper_slices = sqrt_mass[:-1].ravel(), sqrt_mass[1:].ravel()
        overlap = (
            lower_slices @ upper_slices / sqrt((lower_slices @ lower_slices) * (upper_slices @ upper_slices) + 1e-300)
        )
        width = sqrt(-8 * log(min(max(overlap, 1e-3), 1)))
        return width / (_MAX_LATENT_CELL_WIDTH if parameter_name in LATENT_PARAMETERS else _MAX_RATE_CELL_WIDTH)


def _estimate_tail_masses(axis: GridAxis, mass: FloatArray, limits: Range) -> list[tuple[float, float]]:
    """Estimate, for each end of `axis`, the mass outside it and the extra cells needed to make that negligible.

    In the warped coordinate even a power-law tail decays geometrically, so it is extrapolated from the last two blocks
    of cells.
    """
    block_size, tails = max(1, axis.size // _TAIL_BLOCK_COUNT), []
    for mass_from_edge, can_extend in ((mass, axis.low > limits[0]), (mass[::-1], axis.high < limits[1])):
        edge_mass = mass_from_edge[: 2 * block_size].tolist()
        outer_mass, inner_mass = sum(edge_mass[:block_size]), sum(edge_mass[block_size:])
        decay = min(outer_mass / max(inner_mass, 1e-300), _MAX_DECAY_RATIO)
        tail_mass = outer_mass * decay / (1 - decay) if can_extend else 0.0
        extra_cells = (
            block_size * log(_NEGLIGIBLE_MASS / tail_mass) / log(decay) if tail_mass > _NEGLIGIBLE_MASS else 0.0
        )
        tails.append((tail_mass, min(extra_cells, _MAX_EXTENSION * axis.size / axis.warped_length)))
    return tails


def _fit_peak_gaussian(mass: FloatArray) -> list[float] | None:
    """The mean and ±1 SD, in cells, of the Gaussian through the highest cell and its neighbours."""
    peak_index = int(mass.argmax())
    if peak_index in (0, len(mass) - 1):
        return None
    log_left, log_peak, log_right = (
        log(max(cell_mass, 1e-300)) for cell_mass in mass[peak_index - 1 : peak_index + 2].tolist()
    )
    curvature = max(2 * log_peak - log_left - log_right, (2 / _RESOLVED_PEAK_CELLS) ** 2)
    mean, sd = peak_index + 0.5 + (log_right - log_left) / (2 * curvature), max(curvature**-0.5, _MIN_PEAK_CELLS / 2)
    return [mean - sd, mean, mean + sd]


def _zoom_axis(
    axis: GridAxis,
    mass: FloatArray,
    limits: Range,
    tails: list[tuple[float, float]],
    keep_range: bool,
    is_non_negative: bool,
) -> tuple[GridAxis, float, float]:
    """Return an axis adapted to `mass`, the number of current cells across the peak, and the gain in that number."""
    cumulative_mass = np.zeros(axis.size + 1)
    mass.cumsum(out=cumulative_mass[1:])
    target_masses = np.array([_NEGLIGIBLE_MASS, *_ONE_SD_QUANTILES, 1 - _NEGLIGIBLE_MASS]) * cumulative_mass[-1]
    start_position, *peak_positions, end_position = np.interp(
        target_masses, cumulative_mass, np.arange(axis.size + 1.0)
    ).tolist()
    margin = 0.5
    if peak_positions[2] - peak_positions[0] < _RESOLVED_PEAK_CELLS and axis.size > 2 * _CONVERGED_PEAK_CELLS:
        margin, peak_positions = max(1, axis.size / 8), _fit_peak_gaussian(mass) or peak_positions
    peak_cells = peak_positions[2] - peak_positions[0]
    (mass_below, cells_below), (mass_above, cells_above) = tails
    start_position = (
        min(start_position - margin, -cells_below) if cells_below or keep_range else start_position - margin
    )
    end_position = (
        max(end_position + margin, axis.size + cells_above) if cells_above or keep_range else end_position + margin
    )
    low, lower, centre, upper, high = axis.to_value(np.array([start_position, *peak_positions, end_position])).tolist()
    low, high = max(low, limits[0]), min(high, limits[1])
    density = mass / axis.widths
    peak_index = int(density.argmax())
    spike_width = _GAUSSIAN_SPAN / density[peak_index]
    if peak_cells >= _RESOLVED_PEAK_CELLS and spike_width < _SPIKE_WIDTH_RATIO * (upper - lower):
        # A narrow peak on a broad base needs the fine cells, wherever the median is.
        centre = float(axis.nodes[peak_index])
        lower, upper = centre - spike_width / 2, centre + spike_width / 2
        peak_cells = axis.count_cells_between(lower, upper)
    scale = (upper - lower) * _LINEAR_REGION_FACTOR
    if max(mass_below, mass_above) > _ONE_SD_QUANTILES[0]:  # the peak itself may lie beyond the end
        scale = max(scale, (axis.high - axis.low) / 2)
    if high - low < _FLOAT_RESOLUTION * max(abs(low), abs(high)) * axis.size or scale <= 0:
        return axis, peak_cells, 1.0
    if is_non_negative and low == 0 and lower < upper / 2 and mass[0] > _MIN_MASS_AT_ZERO:
        # Mass that reaches down to 0 changes on a log scale there, as one lapse in n trials does near λ = 1/n.
        centre, scale = 0.0, min(scale, centre) / 2
    zoomed_axis = GridAxis(low, high, centre, scale, axis.size)
    return zoomed_axis, peak_cells, zoomed_axis.count_cells_between(lower, upper) / peak_cells
