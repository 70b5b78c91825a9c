"""Paragraphs that state how records were screened and retrieved, for a paper's methods section."""

from collections import Counter
from collections.abc import Iterator

from core import __version__
from core.analysis.retrieval.decision import Decision
from core.common.messages import tr
from core.common.numbers import format_exact, format_rounded
from core.reporting.retrieval.duplicates import describe_duplicate_methods
from core.reporting.retrieval.phrases import format_record_count
from core.reporting.retrieval.review_methods import describe_criteria, describe_flow, describe_searches
from core.reporting.retrieval.reviewers import describe_reviewers
from core.reporting.retrieval.screening_status import format_floored_percent
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.screening import prisma
from core.retrieval.screening.status import ScreeningStatus, compute_status


def describe_retrieval_methods(decision: Decision) -> str:
    """Return the methods paragraph for the decision rule, sample and estimator."""
    retrieval, sample = decision.retrieval, decision.analysis.sample
    if not decision.analysis.has_rates:
        return tr("No random sample was judged, so neither recall nor precision of a query was estimated.")
    sentences = [
        tr(
            "Retrieval decisions were made with Kakushin {version}. A category was retrieved when Σ vₖθₖ/θ₀ ≥ c, "
            "with c = {cost} and the grade values {values}.",
            version=__version__,
            cost=format_exact(retrieval.cost),
            values=", ".join(f"{grade.name} = {format_rounded(grade.value)}" for grade in retrieval.grades),
        )
    ]
    if retrieval.source == "known":
        return " ".join([*sentences, tr("The probabilities θ were taken as known.")])
    if retrieval.recall_target is not None:
        target = format_floored_percent(retrieval.recall_target)
        sentences.append(tr("c was chosen to keep a recall of {recall} with 90% probability.", recall=target))
    if sample:
        sentences.append(
            tr(
                "Rates come from a random sample of {size} of the {records} records, {relevant} of them relevant.",
                size=f"{sample.size:,}",
                records=f"{len(sample.grades):,}",
                relevant=f"{sample.relevant_count:,}",
            )
        )
    if sample and sample.seed_fraction:
        sentences.append(tr("The sample was presumed random, and intervals were widened for unmarked known papers."))
    return " ".join([*sentences, *_describe_estimation(decision)])


def _describe_estimation(decision: Decision) -> Iterator[str]:
    retrieval, pooled_prior = decision.retrieval, decision.analysis.estimates.pooled_prior
    if pooled_prior:
        yield tr(
            "θ was estimated from the sample under a Dirichlet prior centred on a ridge logistic regression of "
            "grade on the classifiers (coefficient SD 1), with "
            "the weight κ = {kappa} chosen by marginal likelihood.",
            kappa=format_rounded(pooled_prior.kappa),
        )
    elif retrieval.estimator == "dirichlet":
        yield tr(
            "θ was estimated from the sample under a Dirichlet prior with α = {alpha}.",
            alpha=format_exact(retrieval.alpha),
        )
    else:
        yield tr("θ was estimated by the sample proportions.")
    if decision.analysis.validation:
        if any(term.weight for term in decision.analysis.terms):
            yield tr(
                "Terms were suggested by a TF-IDF kernel ridge model, which also centred their coefficients (SD 0.4)."
            )
        else:
            yield tr("Terms were suggested by a TF-IDF kernel ridge model.")
        yield tr("Recall and precision come from five-fold cross-validation of that choice.")


def describe_screening_methods(retrieval: RetrievalProject) -> str:
    """Return the methods paragraph for the searches, criteria, screening, stopping rules and full texts."""
    flow = prisma.compute_prisma_flow(retrieval)
    columns = [*(flow.previous.columns if flow.previous else ()), *flow.columns]
    sentences = [
        *describe_searches(retrieval),
        *describe_duplicate_methods(retrieval.collection),
        *describe_criteria(retrieval),
        *describe_flow(retrieval, flow),
    ]
    if flow.previous:
        sentences.append(
            tr(
                "Across all searches, we used Kakushin {version} to screen {records} by title and abstract.",
                version=__version__,
                records=format_record_count(sum(column.screened_count for column in columns)),
            )
        )
    else:
        sentences.append(tr("We used Kakushin {version} to screen titles and abstracts.", version=__version__))
    sentences += _describe_origins(retrieval)
    if any(column.unread_count for column in columns):
        sentences += _describe_stopping(compute_status(retrieval))
    else:
        sentences.append(tr("No record was left unread."))
    sentences += describe_reviewers(retrieval, "screening")
    if flow.included:
        sentences += describe_reviewers(retrieval, "full-text")
    return " ".join(sentences).replace("。 ", "。")  # Japanese has no space between sentences.


def _describe_origins(retrieval: RetrievalProject) -> Iterator[str]:
    collection = retrieval.collection
    origin_counts = Counter(map(collection.get_origin, collection.reading_order.tolist()))
    phrases = {origin: format_record_count(count) for origin, count in origin_counts.items()}
    if "seed" in phrases:
        yield tr("We started from {records} already known to be relevant.", records=phrases["seed"])
    if "imported" in phrases:
        tools = ", ".join(dict.fromkeys(label_set.tool for label_set in collection.label_sets if label_set.tool))
        yield tr(
            "We imported the judgement of {records} from an earlier screening{tools}.",
            records=phrases["imported"],
            tools=f" ({tools})" if tools else "",
        )
    if "random" in phrases:
        yield tr(
            "The software presented {records} at random (seed {seed}).", records=phrases["random"], seed=collection.seed
        )
    if "picked" in phrases:
        yield tr("We selected {records} by hand.", records=phrases["picked"])
    if "ranked" in phrases:
        yield tr(
            "We read {records} in order of predicted relevance, as ranked by a linear support vector machine that used "
            "TF-IDF and latent semantic features and was retrained as judgements were made.",
            records=phrases["ranked"],
        )
        if retrieval.screening.seed_query:
            yield tr("The ranking was also given the words “{words}”.", words=retrieval.screening.seed_query)


def _describe_stopping(status: ScreeningStatus) -> Iterator[str]:
    if status.skipped_count:
        yield tr("We skipped {records}, which we counted as unread.", records=format_record_count(status.skipped_count))
    if not status.can_stop:
        yield tr("The screening is unfinished: neither stopping rule was met.")
    if status.next_probability is not None:
        placeholders = {
            "chance": format_rounded(float(f"{status.next_probability:.2g}")),
            "cost": format_exact(status.settings.cost),
        }
        yield tr("The probability that the next record was relevant was estimated at {chance}.", **placeholders)
        if not status.exceeds_cost_ratio:
            yield tr("Its odds were below the cost ratio c = {cost}.", **placeholders)
    if status.recall_lower_bound is None:
        yield tr("No recall was statistically assured.")
    else:
        yield tr(
            "By an anytime-valid test for sampling without replacement (a mixture of test supermartingales), which "
            "assumes a reading order no worse than random, recall within these records was at least {recall} with "
            "95% confidence.",
            recall=format_floored_percent(status.recall_lower_bound),
        )
        if status.open_stratum_count > 1:
            yield tr(
                "Missed records were bounded separately in {count} strata, by time of import, with a Bonferroni "
                "correction.",
                count=status.open_stratum_count,
            )
    if not status.is_recall_reached:
        yield tr(
            "The target recall of {recall} was not assured.", recall=format_floored_percent(status.settings.recall)
        )
