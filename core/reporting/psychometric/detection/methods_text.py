"""The methods paragraph of a signal detection analysis."""

from core import __version__
from core.common.messages import tr
from core.psychometric.study import Study
from core.reporting.psychometric.display_names import format_exact_percent


def format_detection_methods(study: Study) -> str:
    """Return the paragraph that describes the model, priors and estimates of each condition."""
    sentences = [
        tr(
            "The answers were analysed with the equal-variance Gaussian model of signal detection, by Bayesian "
            "inference in Kakushin {version}.",
            version=__version__,
        ),
        tr(
            "Hits were binomial with probability Φ(d′/2 − c), and false alarms with probability Φ(−d′/2 − c), so a "
            "positive criterion c is a bias toward “no”."
        ),
        tr(
            "The priors of d′ and c were normal, with mean 0 and variances 2 and 0.5. They are uniform on both rates, "
            "so rates of 0 or 1 needed no correction."
        ),
        tr(
            "The posterior was integrated numerically. Estimates are posterior means, or medians where the posterior "
            "is skewed, with equal-tailed {level} credible intervals.",
            level=format_exact_percent(study.reporting.interval),
        ),
    ]
    return " ".join(sentences)
