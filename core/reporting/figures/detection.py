"""Figures of signal detection: the ROC point with its region, and the two distributions with the criterion."""

from collections.abc import Sequence

import numpy as np
from contourpy import contour_generator
from scipy.special import ndtr

from core.common.messages import tr
from core.common.numbers import FloatArray, format_rounded
from core.plotting.description import Area, Colour, Figure, Label, Line, Mark, Panel, Points, Scale
from core.psychometric.detection.outcomes import to_z_scores
from core.psychometric.detection.summary import DetectionSummary
from core.reporting.figures.marks import find_density_threshold, make_vertical_line
from core.reporting.psychometric.display_names import format_exact_percent

_RATE_RANGE = (-0.03, 1.03)
_ROC_BIASES = np.linspace(7, -7, 113)  # values of c that trace an ROC curve from corner to corner
_DISTRIBUTION_HALF_WIDTH = 3.2  # in SDs; the density there is under 1% of its peak
_DISTRIBUTION_POINTS = 121
_DISTRIBUTION_RANGE = (0.0, 1.45)  # The peaks are at 1, with labels above them.
_D_PRIME_HEIGHT = 1.07


def build_roc_panel(marks: Sequence[Mark], title: str = "") -> Panel:
    """Build a panel of hit rate against false-alarm rate, with `marks` over the diagonal of chance."""
    diagonal = Line(np.array([0.0, 1.0]), np.array([0.0, 1.0]), "muted", 1.0, dashed=True)
    x, y = Scale(_RATE_RANGE, tr("False-alarm rate")), Scale(_RATE_RANGE, tr("Hit rate"))
    return Panel(x, y, [diagonal, *marks], legend_corner=(1, 0), title=title)


def compute_roc_curve(d_prime: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Compute the false-alarm rates, and the hit rates [point, value] for each value of `d_prime`."""
    false_alarm_z = -_ROC_BIASES
    return ndtr(false_alarm_z), ndtr(false_alarm_z[:, None] + d_prime)


def build_model_marks(d_prime: float, bias: float, colour: Colour, name: str) -> tuple[Line, Points]:
    """Build the ROC curve of `d_prime`, and the point on it that `bias` selects."""
    x, y = compute_roc_curve(np.array([d_prime]))
    hit_z, false_alarm_z = to_z_scores(np.array([d_prime]), np.array([bias]))
    return Line(x, y[:, 0], colour, 2, name=name), Points(ndtr(false_alarm_z), ndtr(hit_z), colour, name=name)


def _build_region(summary: DetectionSummary, colour: Colour, name: str = "") -> Area:
    """Map the highest-density region of d′ and c, at the credible level, to the two rates."""
    hit_rate, false_alarm_rate = summary.posterior.hit_rate, summary.posterior.false_alarm_rate
    mass = np.outer(hit_rate.z_mass, false_alarm_rate.z_mass)
    generator = contour_generator(false_alarm_rate.z_nodes, hit_rate.z_nodes, mass, line_type="Separate")
    outline = np.asarray(generator.lines(find_density_threshold(mass, summary.reporting.interval))[0])
    return Area(ndtr(outline[:, 0]), ndtr(outline[:, 1]), colour, name=name)


def _build_observed_point(summary: DetectionSummary, colour: Colour, name: str) -> Points:
    false_alarm_rate, hit_rate = summary.posterior.data.greater / summary.posterior.data.trials
    return Points(np.array([false_alarm_rate]), np.array([hit_rate]), colour, name=name)


def _build_roc_line(summary: DetectionSummary, colour: Colour, name: str) -> Line:
    return build_model_marks(summary.estimates["d_prime"].value, summary.estimates["bias"].value, colour, name)[0]


def build_roc_marks(
    summary: DetectionSummary, colour: Colour, name: str, show_region: bool, show_curve: bool
) -> list[Mark]:
    """Build one condition's observed point in a single colour, optionally with its region and its ROC curve."""
    return [
        *([_build_region(summary, colour)] if show_region else []),
        *([_build_roc_line(summary, colour, name)] if show_curve else []),
        _build_observed_point(summary, colour, name),
    ]


def build_roc_figure(summary: DetectionSummary) -> Figure:
    """Plot the observed rates, their credible region, and the ROC curve of the estimated d′."""
    region_name = tr("{level} region", level=format_exact_percent(summary.reporting.interval))
    marks: list[Mark] = [
        _build_region(summary, "accent", region_name),
        _build_roc_line(summary, "accent", tr("Same d′")),
        _build_observed_point(summary, "ink", tr("Observed")),
    ]
    return Figure([build_roc_panel(marks)], aspect=0.85)


def build_distributions_figure(summary: DetectionSummary) -> Figure:
    """Plot the noise and signal distributions at the estimated d′, shaded where the answer is "yes", beyond c."""
    d_prime, bias = summary.estimates["d_prime"], summary.estimates["bias"]
    half_width = max(abs(d_prime.value) / 2 + _DISTRIBUTION_HALF_WIDTH, abs(bias.value) + 1)
    x, yes_x = (np.linspace(start, half_width, _DISTRIBUTION_POINTS) for start in (-half_width, bias.value))
    means, marks = np.array([-0.5, 0.5]) * d_prime.value, list[Mark]()
    colours: tuple[Colour, Colour] = "muted", "accent"
    for mean, colour, name, side in zip(means, colours, (tr("Noise"), tr("Signal")), (-1, 1), strict=True):
        direction = side if d_prime.value >= 0 else -side  # Each name stands on the outer flank of its distribution.
        marks += [
            Area(np.r_[bias.value, yes_x, half_width], np.r_[0, np.exp(-((yes_x - mean) ** 2) / 2), 0], colour),
            Line(x, np.exp(-((x - mean) ** 2) / 2), colour, 2),
            Label(float(mean) + 1.1 * direction, 0.6, name, ((1 - direction) / 2, 0.0), colour),
        ]
    is_liberal = bias.value < 0
    marks += [
        make_vertical_line(bias.value, _DISTRIBUTION_RANGE, "contrast"),
        Line(means, np.full(2, _D_PRIME_HEIGHT), "ink", 1.2),
        Label(
            bias.value,
            _DISTRIBUTION_RANGE[1],
            f" c = {format_rounded(bias.value, bias.uncertainty)} ",
            (float(is_liberal), 1.0),
            "contrast",
        ),
        Label(
            0.0,
            _D_PRIME_HEIGHT,
            f" d′ = {format_rounded(d_prime.value, d_prime.uncertainty)} ",
            (1.0 - is_liberal, 0.0),
        ),
    ]
    x_scale = Scale((-half_width, half_width), tr("Internal response (SDs)"))
    return Figure([Panel(x_scale, Scale(_DISTRIBUTION_RANGE, ticks=()), marks)], aspect=0.45)
