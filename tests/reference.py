"""A slow reference posterior that shares no code with `core`.

It uses scipy.stats distributions, and Monte Carlo or brute-force grids instead of adaptive quadrature and lookup
tables.
"""

from functools import cache

import numpy as np
from scipy import optimize, special, stats

SHAPE_DISTRIBUTIONS = {
    "normal": stats.norm,
    "logistic": stats.logistic,
    "gumbel": stats.gumbel_l,
    "weibull": stats.gumbel_l,
    "reversed-gumbel": stats.gumbel_r,
}


@cache
def get_standardisation(shape):
    """Return the median of the distribution for `shape`, and its IQR relative to the standard normal's."""
    distribution = SHAPE_DISTRIBUTIONS[shape]
    return distribution.median(), (distribution.ppf(0.75) - distribution.ppf(0.25)) / (2 * stats.norm.ppf(0.75))


def compute_psi(x, mu, sigma, guess=0.0, lapse=0.0, shape="normal", sign=1):
    """Evaluate the psychometric function at `x`; a negative `sign` makes it decreasing."""
    median, scale = get_standardisation(shape)
    with np.errstate(over="ignore"):
        sigmoid = SHAPE_DISTRIBUTIONS[shape].cdf if sign > 0 else SHAPE_DISTRIBUTIONS[shape].sf
        return guess + (1 - guess - lapse) * sigmoid(median + scale * (x - mu) / sigma)


def compute_ordinal_probabilities(task, x, mu, sigma, criterion, lapse=0.0, shape="normal", sign=1):
    """Return the probability of each response of `task` along axis 0, starting with "greater" or "same"."""
    cutpoints = [criterion, 0, -criterion] if task == "four-answers" else [criterion, -criterion]
    exceedance_probabilities = [compute_psi(x, mu + cutpoint, sigma, shape=shape) for cutpoint in cutpoints]
    probabilities = np.diff(
        [0 * exceedance_probabilities[0], *exceedance_probabilities, 1 + 0 * exceedance_probabilities[0]], axis=0
    )
    probabilities = (
        np.array([probabilities[1], 1 - probabilities[1]]) if task == "simultaneity" else probabilities[::sign]
    )
    return lapse + (1 - len(probabilities) * lapse) * probabilities


def compute_fenced_span(x):
    """Return the midpoint and width of the range of the levels `x`, clipped to Tukey's fences."""
    levels = np.unique(np.asarray(x)[np.isfinite(x)])
    lower_quartile, upper_quartile = np.percentile(levels, [25, 75])
    low, high = np.clip(
        levels[[0, -1]], 2.5 * lower_quartile - 1.5 * upper_quartile, 2.5 * upper_quartile - 1.5 * lower_quartile
    )
    return (low + high) / 2, high - low


def compute_tapered_quantile(probability):
    """Evaluate the inverse CDF of the distribution with density min(1, t⁻³)/1.5."""
    return np.where(probability < 2 / 3, 1.5 * probability, (3 - 3 * probability) ** -0.5)


def transform_prior_quantiles(model, x, quantiles):
    """Map `quantiles` to parameter values through each prior's inverse CDF. Fixed rates keep their value."""
    midpoint, width = compute_fenced_span(x)
    has_criterion = model.task in ("three-answers", "four-answers", "simultaneity")
    parameter_values = {"criterion": width * compute_tapered_quantile(quantiles["criterion"]) if has_criterion else 0.0}
    parameter_values["sigma"] = width * compute_tapered_quantile(quantiles["sigma"])
    if model.sigma_range:
        parameter_values["sigma"] = model.sigma_range[0] + quantiles["sigma"] * np.ptp(model.sigma_range)
    elif model.sigma_prior:
        parameter_values["sigma"] = stats.lognorm.ppf(
            quantiles["sigma"], np.log(model.sigma_prior[1]), 0, model.sigma_prior[0]
        )
    signed_quantile = 2 * quantiles["mu"] - 1
    parameter_values["mu"] = midpoint + np.sign(signed_quantile) * compute_tapered_quantile(
        np.abs(signed_quantile)
    ) * np.maximum(width, parameter_values["sigma"])
    if model.mu_range:
        parameter_values["mu"] = model.mu_range[0] + quantiles["mu"] * np.ptp(model.mu_range)
    elif model.mu_prior:
        parameter_values["mu"] = stats.norm.ppf(quantiles["mu"], *model.mu_prior)
    fixed_rates = get_fixed_rates(model)
    max_lapse = {"three-answers": 1 / 3, "four-answers": 1 / 4}.get(
        model.task, min(0.5, 1 - (fixed_rates["guess"] or 0))
    )
    for name, upper_bound in (("lapse", model.lapse_max or max_lapse), ("guess", 0.5), ("eta", 1)):
        truncated_mass = 1 - (1 - upper_bound) ** 10
        parameter_values[name] = (
            1 - (1 - quantiles[name] * truncated_mass) ** 0.1 if fixed_rates[name] is None else fixed_rates[name]
        )
    if model.task == "comparison-lapse":
        parameter_values["guess"] = parameter_values["lapse"]
    return parameter_values


def get_fixed_rates(model):
    """Return the guess, lapse and eta values that `model` fixes, with None for each estimated rate."""
    rates_by_task = {
        "comparison": (0.0, 0.0, 0.0),
        "comparison-lapse": (0.0, None, None),
        "yes-no": (None, None, None),
        "forced-choice": (1 / model.alternatives, None, None),
        "simultaneity": (0.0, None, 0.0),
    }
    rates = dict(zip(("guess", "lapse", "eta"), rates_by_task.get(model.task, (0.0, 0.0, 0.0)), strict=True))
    if model.lapse_max:
        rates["lapse"] = None
    return rates | {name: getattr(model, name) for name in rates if getattr(model, name) is not None}


def get_free_parameters(model):
    """Return the names of the parameters that `model` estimates."""
    criterion = ["criterion"] if model.task in ("three-answers", "four-answers", "simultaneity") else []
    return ["mu", "sigma", *criterion, *(name for name, value in get_fixed_rates(model).items() if value is None)]


def summarise_weighted_draws(draws, weights, level=0.95):
    """Return the weighted mean, median, SD and equal-tailed interval of `draws` at `level`."""
    order = np.argsort(draws)
    draws, weights = draws[order], weights[order] / weights.sum()
    mean = weights @ draws
    lower, median, upper = np.interp([(1 - level) / 2, 0.5, (1 + level) / 2], np.cumsum(weights) - weights / 2, draws)
    sd = np.sqrt(weights @ (draws - mean) ** 2)
    return {"mean": mean, "median": median, "sd": sd, "lower": lower, "upper": upper}


def compute_probit_posterior(x, greater_counts, less_counts, mu_range, sigma_range, grid_size=500):
    """Summarise μ and σ of the probit model on a uniform grid, narrowed around the mass up to five times."""
    ranges = [mu_range, sigma_range]
    for _ in range(5):
        mu, sigma = (low + (high - low) * (np.arange(grid_size) + 0.5) / grid_size for low, high in ranges)
        z = (np.asarray(x)[:, None, None] - mu[:, None]) / sigma
        log_likelihood = np.tensordot(greater_counts, special.log_ndtr(z), 1) + np.tensordot(
            less_counts, special.log_ndtr(-z), 1
        )
        mass = np.exp(log_likelihood - log_likelihood.max())
        refined_ranges = []
        for nodes, profile, (low, high) in zip(
            (mu, sigma), (log_likelihood.max(1), log_likelihood.max(0)), ranges, strict=True
        ):
            support_nodes, step = nodes[profile > log_likelihood.max() - 25], nodes[1] - nodes[0]
            refined_ranges.append((max(low, support_nodes[0] - 5 * step), min(high, support_nodes[-1] + 5 * step)))
        if all(
            np.ptp(new_range) > 0.5 * np.ptp(old_range)
            for new_range, old_range in zip(refined_ranges, ranges, strict=True)
        ):
            break
        ranges = refined_ranges
    return {"mu": summarise_weighted_draws(mu, mass.sum(1)), "sigma": summarise_weighted_draws(sigma, mass.sum(0))}


class Sampler:
    """Monte Carlo sampler for the full model. `counts` has shape (response_count, level_count)."""

    def __init__(self, x, counts, model, sign=1):
        self.x, self.counts, self.model, self.sign = np.asarray(x, float), np.asarray(counts, float), model, sign
        self.free_parameters = get_free_parameters(model)

    def transform_points(self, points):
        """Map `points` to parameter values. Points are logits of prior quantiles, so a priori standard logistic."""
        quantiles = special.expit(np.clip(points, -30, 30)).T
        return transform_prior_quantiles(self.model, self.x, dict(zip(self.free_parameters, quantiles, strict=True)))

    def compute_log_density(self, points):
        """Return the unnormalised log posterior density of each row of `points`."""
        parameter_values, x, shape_and_sign = (
            self.transform_points(points),
            self.x[:, None],
            (self.model.shape, self.sign),
        )
        log_density = stats.logistic.logpdf(points).sum(axis=1)
        if "criterion" in self.free_parameters:
            curve_parameters = (parameter_values[name] for name in ("mu", "sigma", "criterion", "lapse"))
            probabilities = np.maximum(
                compute_ordinal_probabilities(self.model.task, x, *curve_parameters, *shape_and_sign), 1e-300
            )
            return log_density + np.tensordot(self.counts, np.log(probabilities), 2)
        nu = 1 / np.maximum(parameter_values["eta"], 1e-5) ** 2 - 1
        psi = compute_psi(
            x,
            parameter_values["mu"],
            parameter_values["sigma"],
            parameter_values["guess"],
            parameter_values["lapse"],
            *shape_and_sign,
        )
        for p, greater_count, less_count in zip(np.clip(psi, 1e-30, 1 - 1e-16), *self.counts, strict=True):
            if np.all(parameter_values["eta"] == 0) or greater_count + less_count == 1:
                log_density += greater_count * np.log(p) + less_count * np.log1p(-p)
            else:
                a, b = p * nu, (1 - p) * nu
                log_density += special.betaln(greater_count + a, less_count + b) - special.betaln(a, b)
        return log_density

    def run_importance_sampling(self, draw_count=40_000, seed=0):
        """Run adaptive importance sampling; return the points, their weights and the log marginal likelihood."""
        rng = np.random.default_rng(seed)
        points = rng.logistic(size=(20_000, len(self.free_parameters)))
        log_weights = self.compute_log_density(points) - stats.logistic.logpdf(points).sum(axis=1)
        for round_draw_count in [10_000] * 6 + [draw_count]:
            weights = self._compute_tempered_weights(log_weights)
            centres = points[rng.choice(len(points), 60, p=weights)]
            covariance = np.cov(points.T, aweights=weights)
            components = [stats.multivariate_t(weights @ points, 2 * covariance, df=3)]
            for centre in centres:
                sample = points[rng.choice(len(points), 2000, p=weights)]
                distance = np.einsum("ij,ij->i", (sample - centre) @ np.linalg.inv(covariance), sample - centre)
                neighbours = sample[np.argsort(distance)[:400]]
                components.append(stats.multivariate_t(centre, np.cov(neighbours.T) + 1e-3 * covariance, df=5))
            component_sizes = [round_draw_count // 5] + [round_draw_count * 3 // 4 // len(centres)] * len(centres)
            prior_draws = rng.logistic(size=(round_draw_count - sum(component_sizes), len(self.free_parameters)))
            points = np.vstack(
                [component.rvs(n, rng) for component, n in zip(components, component_sizes, strict=True)]
                + [prior_draws]
            )
            log_proposal = np.log(len(prior_draws)) + stats.logistic.logpdf(points).sum(axis=1)
            for component, n in zip(components, component_sizes, strict=True):
                log_proposal = np.logaddexp(log_proposal, np.log(n) + component.logpdf(points))
            log_weights = self.compute_log_density(points) - log_proposal
        log_evidence = special.logsumexp(log_weights)
        return points, np.exp(log_weights - log_evidence), log_evidence

    def run_mcmc(self, step_count=6000, chain_count=400, seed=0):
        """Return equally weighted draws from differential-evolution Metropolis chains.

        The chains start from the importance sample and reach the thin tails that it undersamples.
        """
        rng = np.random.default_rng(seed)
        points, weights, _ = self.run_importance_sampling(100 * chain_count, seed)
        # Chains rarely mix between a mode and a distant plateau, so initial points are stratified by σ.
        sigma_order = np.argsort(points[:, 1])
        start_indices = np.searchsorted(np.cumsum(weights[sigma_order]), (np.arange(chain_count) + 0.5) / chain_count)
        points = points[rng.permutation(sigma_order[start_indices])]
        log_density, draws, chain_halves = self.compute_log_density(points), [], np.arange(chain_count).reshape(2, -1)
        for step in range(step_count):
            for active_chains, complementary_chains in (chain_halves, chain_halves[::-1]):
                proposal_step = (
                    points[rng.choice(complementary_chains, len(active_chains))]
                    - points[rng.choice(complementary_chains, len(active_chains))]
                )
                proposals = points[active_chains] + proposal_step * 10 ** rng.uniform(-1, 0.3, (len(active_chains), 1))
                proposals += 1e-9 * rng.normal(size=proposal_step.shape)
                proposal_log_density = self.compute_log_density(proposals)
                accept_mask = np.log(rng.random(len(active_chains))) < proposal_log_density - log_density[active_chains]
                points[active_chains[accept_mask]], log_density[active_chains[accept_mask]] = (
                    proposals[accept_mask],
                    proposal_log_density[accept_mask],
                )
            if step >= step_count // 4 and step % 5 == 0:
                draws.append(points.copy())
        return self.transform_points(np.vstack(draws))

    @staticmethod
    def _compute_tempered_weights(log_weights, min_ess=600):
        """Return normalised weights, tempered so that the effective sample size is at least `min_ess`."""

        def compute_excess_ess(exponent):
            return 1 / np.sum(special.softmax(exponent * log_weights) ** 2) - min_ess

        return special.softmax(
            (1 if compute_excess_ess(1) > 0 else optimize.brentq(compute_excess_ess, 0, 1)) * log_weights
        )


def create_sampler(posterior):
    """Create a reference Sampler with the same data, model and prior as `posterior`."""
    return Sampler(posterior.data.x, posterior.data.counts, posterior.model, posterior.sign)


def compute_max_error(posterior, expected):
    """Return the largest error in a median or 95% interval endpoint, in posterior SDs."""
    return max(
        abs(posterior.marginals[name].compute_quantile(p) - expected_summary[key]) / expected_summary["sd"]
        for name, expected_summary in expected.items()
        for key, p in (("median", 0.5), ("lower", 0.025), ("upper", 0.975))
    )


def summarise_draws(draws):
    """Return the mean, median, SD and 95% interval of equally weighted `draws`."""
    return summarise_weighted_draws(draws, np.ones(len(draws)))


def compute_error_against_sampler(posterior, step_count=6000, chain_count=400):
    """Return the maximum error of μ, σ and any criterion in `posterior` against MCMC, in posterior SDs."""
    sampler = create_sampler(posterior)
    draws = sampler.run_mcmc(step_count, chain_count)
    parameter_names = [name for name in sampler.free_parameters if name in ("mu", "sigma", "criterion")]
    return compute_max_error(posterior, {name: summarise_draws(draws[name]) for name in parameter_names})
