"""Peer script: the group model in PyMC, with γ, λ and η sampled and no interpolation. nuts_client.py calls it."""

import json
import sys
import time

import numpy as np
import nutpie
import pymc as pm


def build_random_effects(name, cell_indices, unit_indices, random_effects, sd_scale):
    """Return each curve's deviation in one parameter, and the SD of each reported random term."""
    if not random_effects["has_residual"]:
        return np.zeros(len(cell_indices)), np.zeros(0)
    basis, scales, groups = (np.array(random_effects[key]) for key in ("basis", "sd_scales", "group_indices"))
    sds = sd_scale * pm.HalfNormal(f"tau {name}", scales) * np.ones((len(groups), 1))
    if groups.max():
        sds *= pm.math.exp(0.8 * pm.Normal(f"group {name}", shape=(groups.max() + 1, len(scales))))[groups]
    residual_sds = sds[:, -1]
    if random_effects["has_cell_sds"]:
        residual_sds *= pm.math.exp(0.7 * pm.Normal(f"cell {name}", shape=len(groups)))
    deviations = residual_sds[cell_indices] * pm.Normal(f"residual {name}", shape=len(cell_indices))
    loadings = np.zeros((len(groups), 1))
    if basis.size:
        if factor_count := random_effects["factor_count"]:
            free_loadings = pm.Normal(f"loadings {name}", shape=(len(groups), factor_count))
            basis = pm.math.concatenate([basis[:, :-factor_count], free_loadings], axis=1)
        loadings = basis * sds[:, random_effects["component_indices"]]
        scores = pm.Normal(f"scores {name}", shape=(unit_indices.max() + 1, len(random_effects["component_indices"])))
        deviations += (loadings[cell_indices] * scores[unit_indices]).sum(axis=1)
    term_sds = []
    for is_repeat, rows in random_effects["terms"]:
        weights = np.array(rows)
        variance = 0 if is_repeat else (pm.math.dot(weights, loadings) ** 2).sum()
        if is_repeat or not random_effects["has_repeats"]:
            variance += ((weights * residual_sds) ** 2).sum()
        term_sds.append(pm.math.sqrt(variance / len(weights)))
    return deviations, pm.math.stack(term_sds)


def build_parameter(name, curve_labels, fixed_effects, random_effects, mean, sd, sd_scale):
    """Return one parameter's value in each curve, the reported functions of β, and the reported SDs."""
    deviations, sds = build_random_effects(name, *curve_labels, random_effects, sd_scale)
    matrix, prior_mean = np.array(fixed_effects["matrix"]), mean * np.array(fixed_effects["is_mean"])
    # NUTS samples the regression coefficients of θ in place of β. The shear has unit Jacobian, and shortens its paths.
    sample_coefficients = prior_mean + sd_scale * pm.Flat(f"coefficients {name}", shape=len(prior_mean))
    beta = sample_coefficients - pm.math.dot(np.linalg.pinv(matrix), deviations)
    pm.Potential(f"beta {name}", -(((beta - prior_mean) / sd) ** 2).sum() / 2)
    return pm.math.dot(matrix, beta) + deviations, pm.math.dot(np.array(fixed_effects["reported_weights"]), beta), sds


def build_pymc_model(
    task, x, counts, curve_indices, midpoint, width, cell_indices, unit_indices, fixed_effects, random_effects
):
    """Build the hierarchical PyMC model.

    `x` and `curve_indices` have shape (observation,), `counts` (answer, observation), and `cell_indices` and
    `unit_indices` (curve,). `midpoint` and `width` scale the priors. The other arguments hold the design matrices.
    """
    x, counts, curve_indices, cell_indices = map(np.array, (x, counts, curve_indices, cell_indices))
    curve_count, trial_counts = len(cell_indices), counts.sum(axis=0)
    log_parameter_count = 2 if task in ("simultaneity", "three-answers") else 1

    def add_rate_parameter(name, upper):
        """Add a per-curve rate with an unnormalised Beta(1, 10) prior truncated at `upper`."""
        value = pm.Uniform(name, 0, upper, shape=curve_count, initval=np.full(curve_count, 0.05))
        pm.Potential(f"{name} prior", 9 * pm.math.log(1 - value))
        return value[curve_indices]

    with pm.Model() as model:
        labels = cell_indices, np.array(unit_indices)
        priors = [(midpoint, width, width / 4), *[(np.log(width / 4), 1.5, 0.5)] * log_parameter_count]
        curve_values, reported_values, sds = zip(
            *(
                build_parameter(index, labels, fixed_effects[index], random_effects, *prior)
                for index, prior in enumerate(priors)
            ),
            strict=True,
        )
        pm.Deterministic("cells", pm.math.stack(reported_values, axis=1))
        pm.Deterministic("sds", pm.math.stack(sds, axis=1))
        theta = pm.math.stack(curve_values, axis=1)
        distance, sigma = x - theta[curve_indices, 0], pm.math.exp(theta[curve_indices, 1])
        if log_parameter_count == 1:
            psi = pm.math.invprobit(distance / sigma)
        else:
            criterion = pm.math.exp(theta[curve_indices, 2])
            p_greater, p_less = (pm.math.invprobit((sign * distance - criterion) / sigma) for sign in (1, -1))
            psi = 1 - p_greater - p_less
        if task == "three-answers":
            probabilities = pm.math.maximum(pm.math.stack([p_greater, psi, p_less]), 1e-300)
            pm.Potential("answers", counts * pm.math.log(probabilities))
        elif task == "comparison":
            pm.Binomial("answers", trial_counts, pm.math.clip(psi, 1e-15, 1 - 1e-15), observed=counts[0])
        else:
            lapse = add_rate_parameter("lapse", 0.5)
            guess_rate = 0.5 if task == "forced-choice" else lapse
            psi = guess_rate + (1 - guess_rate - lapse) * psi
            if task == "simultaneity":
                pm.Binomial("answers", trial_counts, psi, observed=counts[0])
            else:
                # The offsets bound ν: a larger one loses precision, and chains get stuck.
                nu = 1 / (add_rate_parameter("eta", 1) ** 2 + 1e-7) - 1 + 1e-6
                pm.BetaBinomial("answers", n=trial_counts, alpha=psi * nu, beta=(1 - psi) * nu, observed=counts[0])
    return model


def sample_posterior(model_arguments, sampler_options):
    """Return the draws of each variable, shape (cell or term, parameter, step, chain), and the elapsed seconds."""
    start, names = time.perf_counter(), ["cells", "sds"]
    compiled_model = nutpie.compile_pymc_model(build_pymc_model(**model_arguments), var_names=names)
    posterior = nutpie.sample(
        compiled_model, chains=4, seed=1, progress_bar=False, save_warmup=False, **sampler_options
    ).posterior
    seconds = time.perf_counter() - start
    return {name: posterior[name].to_numpy().transpose(2, 3, 1, 0).tolist() for name in names} | {"seconds": seconds}


if __name__ == "__main__":
    print(json.dumps(sample_posterior(**json.load(sys.stdin))))
