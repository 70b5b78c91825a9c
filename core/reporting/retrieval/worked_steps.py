"""The textbook's retrieval rule as a step-by-step calculation on the user's data."""

import math

import numpy as np
from scipy.special import gammaln, xlogy

from core.analysis.retrieval.decision import Decision, compute_decision
from core.common.messages import InputError, format_excerpt, tr
from core.common.numbers import FloatArray, is_valid_count, to_float_array
from core.common.progress import ProgressCallback, ignore_progress
from core.reporting.formulas import Equation, Fraction, LargeOperator, Markup, format_exp, format_number
from core.reporting.results import CalculationStep, ResultTable, TableEntry, make_integer_entry, make_precise_entry
from core.reporting.retrieval.tables import format_decision, format_membership, get_estimator_names
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.table.pooling import build_membership_matrix

_MAX_CATEGORIES = 64  # a page that can still be read; the exported results have every category
_MAX_NAME_LENGTH = 60  # a classifier may be a whole block of a search strategy
_MAX_LISTED_COUNTS = 12  # components of the vector r that fit on one line
_SUM_TOLERANCE = 1e-6  # typed θ such as 0.3333333 still count as summing to 1


def build_worked_steps(
    retrieval: RetrievalProject, progress: ProgressCallback = ignore_progress
) -> list[CalculationStep]:
    """Work through sections 5.1 and 5.2 of the textbook for `search`."""
    decision = compute_decision(retrieval, progress)
    estimates = decision.analysis.estimates
    if not estimates.data.cells.any():
        raise InputError(tr("There are no counts to work with yet."))
    largest_categories = np.argsort(-estimates.masses, kind="stable")[:_MAX_CATEGORIES]
    categories, counts = sorted(largest_categories.tolist()), _get_sample_counts(decision)
    # The largest category that has a classifier, so that the example is not all zeros.
    example_category = int(largest_categories[largest_categories > 0][0])
    return [
        _build_classifier_step(estimates.data.classifiers, example_category),
        _build_grade_step(retrieval, len(estimates.data.classifiers), example_category),
        _build_probability_step(decision, categories, counts),
        _build_sample_step(decision, counts),
        _build_rule_step(decision, categories),
    ]


def _get_sample_counts(decision: Decision) -> FloatArray:
    """Return r as [category, grade]. With known θ these are the typed counts, which may all be 0."""
    evidence = decision.analysis.estimates.data
    if not evidence.is_theta_known:
        return evidence.cells
    counts = to_float_array((cell for row in decision.retrieval.table.counts for cell in row), blank_value=0)
    return np.where(is_valid_count(counts), counts, 0).reshape(evidence.cells.shape)


def _format_set(category: int, grade: int | None = None) -> Markup:
    separator = "," if len(str(category)) > 1 else ""
    return Markup(f"S_[{category}]" if grade is None else f"S_[{category}{separator}{grade}]")


def _format_bits(category: int, classifier_count: int) -> str:
    return ", ".join(f"{category:0{classifier_count}b}")


def _build_classifier_step(names: tuple[str, ...], example_category: int) -> CalculationStep:
    text = tr(
        "A search is a decision under uncertainty, since a document's terms only make it more or less probably "
        "relevant. Your $m = {count}$ classifiers give each document $s$ a binary number, which is its category $i$.",
        count=len(names),
    )
    formulas = [
        Equation("Z_[j](s) = 1", remark=tr("if $s$ has the classifier $I_[j]$, and otherwise $0$"), number="5.1.1")
    ]
    rows = [[Markup(f"I_[{j}]"), format_excerpt(name, _MAX_NAME_LENGTH)] for j, name in enumerate(names, 1)]
    equations = [
        Equation("i = 0, 1, …, p,", remark=f"$p = 2^[m] − 1 = {2 ** len(names) - 1}$"),
        Equation(
            f"(Z_[1](s), …, Z_[m](s)) = ({_format_bits(example_category, len(names))})",
            remark=tr("for example, is category $i = {category}$", category=example_category),
        ),
    ]
    return CalculationStep(tr("Classifiers and categories"), text, ResultTable("", [], rows), equations, formulas)


def _build_grade_step(retrieval: RetrievalProject, classifier_count: int, example_category: int) -> CalculationStep:
    q = len(retrieval.grades) - 1
    text = tr(
        "A reader's judgement adds one more digit, the grade $Z_[m+1](s)$, from $0$ to $q = {q}$. Category and grade "
        "divide the set $S$ of all documents into disjoint sets. The decision is made for each category $S_[i]$.",
        q=q,
    )
    rows = [
        [Markup(f"k = {k}"), format_excerpt(grade.name, _MAX_NAME_LENGTH)] for k, grade in enumerate(retrieval.grades)
    ]
    equations = [
        Equation("S_[ik] = { s | (Z_[1](s), …, Z_[m](s)) = i,  Z_[m+1](s) = k }"),
        Equation("S =", LargeOperator("⋃", "i"), LargeOperator("⋃", "k"), "S_[ik]", number="5.1.3"),
        Equation("S_[i] =", LargeOperator("⋃", "k"), "S_[ik]", number="5.1.4"),
        Equation(
            f"(Z_[1](s), …, Z_[m+1](s)) = ({_format_bits(example_category, classifier_count)}, {q})",
            remark=tr("for example, is a document of ${name}$", name=_format_set(example_category, q)),
        ),
    ]
    return CalculationStep(tr("Relevance grades"), text, ResultTable("", [], rows), equations)


def _describe_theta(decision: Decision, sample_size: float) -> str:
    evidence, estimator = decision.analysis.estimates.data, decision.retrieval.estimator
    if evidence.is_theta_known:
        text = tr("You gave the probabilities $θ$, so nothing is estimated.")
        return text + " " + tr("$r$ is what the project holds under “Sample counts r”.") if sample_size else text
    if estimator == "proportions" and evidence.sizes is None:
        return tr("$θ$ is estimated from the sample as $r / n$, with $n = {size}$.", size=f"{sample_size:,.0f}")
    return tr(
        "$θ$ is estimated from a sample of $n = {size}$ by the estimator “{name}”, and is not simply $r / n$. For "
        "the textbook's own figures, type the counts and choose “{textbook}”.",
        size=f"{sample_size:,.0f}",
        name=get_estimator_names()[estimator],
        textbook=get_estimator_names()["proportions"],
    )


def _build_probability_step(decision: Decision, categories: list[int], counts: FloatArray) -> CalculationStep:
    grades, estimates = decision.retrieval.grades, decision.analysis.estimates
    theta, classifier_count = estimates.theta, len(estimates.data.classifiers)
    sum_over_grades = LargeOperator("∑", "k=0", "q")
    formulas = [
        Equation(
            "θ_[ik] = P(S_[ik]) ≥ 0,", LargeOperator("∑", "i=0", "p"), sum_over_grades, "θ_[ik] = 1", number="5.2.1"
        ),
        Equation("P(S_[i]) =", sum_over_grades, "θ_[ik]", number="5.2.2"),
    ]
    headers = [
        *map(Markup, ("S_[i]", "S_[ik]", *(f"I_[{j + 1}]" for j in range(classifier_count)))),
        tr("Grade"),
        *map(Markup, ("θ_[ik]", "r_[ik]", "P(S_[i])")),
    ]
    has_sample, indicators = counts.any(), build_membership_matrix(classifier_count)
    rows: list[list[TableEntry]] = [
        [
            "" if k else _format_set(category),
            _format_set(category, k),
            *map(format_membership, indicators[category]),
            format_excerpt(grade.name),
            make_precise_entry(theta[category, k]),
            make_integer_entry(counts[category, k]) if has_sample else "",
            "" if k else make_precise_entry(theta[category].sum()),
        ]
        for category in categories
        for k, grade in enumerate(grades)
    ]
    total = make_precise_entry(theta.sum())
    rows.append(
        [
            Markup("S"),
            *[""] * (classifier_count + 1),
            tr("Total"),
            total,
            make_integer_entry(counts.sum()) if has_sample else "",
            total,
        ]
    )
    text = _describe_theta(decision, counts.sum())
    if len(categories) < len(counts):
        text += " " + tr("Only the {count} largest categories are shown.", count=len(categories))
    title, table = tr("The probabilities $θ$ and the sample $r$ (Table 5.2)"), ResultTable("", headers, rows)
    text += " " + tr("○ means that the category has the classifier, and × that it does not.")
    return CalculationStep(title, text, table, formulas=formulas, rows_per_group=len(grades))


def _build_sample_step(decision: Decision, counts: FloatArray) -> CalculationStep:
    estimates, title = decision.analysis.estimates, tr("Sampling distribution")
    text = tr("The counts of $n$ documents drawn at random have a multinomial distribution.")
    category_product, grade_product = LargeOperator("∏", "i=0", "p"), LargeOperator("∏", "k=0", "q")
    vector = "r = (r_[00], r_[01], …, r_[pq])"
    if counts.any():
        components = [f"{count:.0f}" for count in counts.ravel()]
        if len(components) > _MAX_LISTED_COUNTS:
            components[_MAX_LISTED_COUNTS - 2 : -1] = ["…"]
        vector += f" = ({', '.join(components)})"
    formulas = [
        Equation(vector, number="5.2.4"),
        Equation(
            "f(r | θ) = n!", category_product, grade_product, Fraction("θ_[ik]^[r_[ik]]", "r_[ik]!"), number="5.2.5"
        ),
        Equation(
            "f(r | θ) = n!",
            category_product,
            Fraction("θ_[i0]^[r_[i0]] θ_[i1]^[r_[i1]]", "r_[i0]! r_[i1]!"),
            remark=tr("with two grades, $q = 1$"),
            number="5.2.6",
        ),
    ]
    notes = [tr("The slides misprint $n!$ inside the product. It is a factor only once, as here.")]
    if not counts.any():
        notes.append(tr("To evaluate it, also type a sample under “Sample counts r”."))
        return CalculationStep(title, text, formulas=formulas, note=" ".join(notes))
    log_coefficient = gammaln(counts.sum() + 1) - gammaln(counts + 1).sum()
    log_product = xlogy(counts, estimates.expected_fractions).sum()
    equations = [
        Equation(
            "f(r | θ) =",
            Fraction(f"{counts.sum():,.0f}!", "∏ r_[ik]!"),
            f"∏ θ_[ik]^[r_[ik]] = ({format_exp(log_coefficient)}) × ({format_exp(log_product)})"
            f" = {format_exp(log_coefficient + log_product)}",
        )
    ]
    if abs(estimates.theta.sum() - 1) > _SUM_TOLERANCE:
        notes.append(
            tr("Each $θ$ was first divided by their sum, ${total}$.", total=format_number(estimates.theta.sum()))
        )
    if len(impossible_cells := np.argwhere((counts > 0) & (estimates.expected_fractions == 0))):
        name = _format_set(*impossible_cells[0])
        notes.append(
            tr("The probability is $0$ because the sample has a document of ${name}$, whose $θ$ is $0$.", name=name)
        )
    return CalculationStep(title, text, None, equations, formulas, " ".join(notes))


def _build_rule_step(decision: Decision, categories: list[int]) -> CalculationStep:
    retrieval, estimates = decision.retrieval, decision.analysis.estimates
    cost, grade_values = format_number(retrieval.cost), [grade.value for grade in retrieval.grades[1:]]
    is_textbook_rule = grade_values == [1]
    rows: list[list[TableEntry]] = []
    for category in categories:
        theta = (
            estimates.theta[category] if estimates.theta[category].any() else estimates.grade_probabilities[category]
        )
        ratio = estimates.ratio[category]
        irrelevant_theta, *relevant_thetas = map(
            format_number, estimates.theta[category] if math.isnan(ratio) else theta
        )
        numerator = relevant_thetas[0]
        if not is_textbook_rule:
            products = (
                f"{format_number(value)} × {probability}"
                for value, probability in zip(grade_values, relevant_thetas, strict=True)
            )
            numerator = f"({' + '.join(products)})"
        division = f"{numerator} / " + (f"({irrelevant_theta})" if " " in irrelevant_theta else irrelevant_theta)
        comparison = "" if math.isnan(ratio) else f"{'≥' if decision.retrieve_mask[category] else '<'} {cost}"
        rows.append(
            [
                _format_set(category),
                Markup(division),
                make_precise_entry(ratio),
                Markup(comparison),
                format_decision(decision, category),
            ]
        )
    text = tr(
        "The constant $c = {cost}$ stands for the cost of retrieving an irrelevant document. $θ_[i1]$ is the "
        "probability of a relevant document in $S_[i]$, and $θ_[i0]$ that of an irrelevant one.",
        cost=cost,
    )
    textbook_ratio = Fraction("θ_[i1]", "θ_[i0]")
    formulas = [
        Equation(textbook_ratio, "≥ c", remark=tr("retrieve $S_[i]$"), number="5.2.7"),
        Equation(textbook_ratio, "< c", remark=tr("do not retrieve $S_[i]$")),
    ]
    if not is_textbook_rule:
        text = tr(
            "The constant $c = {cost}$ stands for the cost of retrieving an irrelevant document. The textbook's rule "
            "is for two grades, relevant ($θ_[i1]$) and irrelevant ($θ_[i0]$). The weighted sum below it is "
            "Kakushin's extension, which counts each grade by its value: {values}.",
            cost=cost,
            values=", ".join(f"$v_[{k}] = {format_number(value)}$" for k, value in enumerate(grade_values, 1)),
        )
        weighted_ratio = Fraction("1", "θ_[i0]"), LargeOperator("∑", "k=1", "q"), "v_[k] θ_[ik] ≥ c"
        formulas.append(Equation(*weighted_ratio, remark=tr("retrieve $S_[i]$ (Kakushin's extension)")))
    notes = [tr("A tie retrieves, and so does a division by 0, unless it is 0/0.")]
    if (~estimates.theta[categories].any(axis=1) & ~np.isnan(estimates.ratio[categories])).any():
        notes.append(tr("Where $P(S_[i]) = 0$, the estimated shares of the grades within $S_[i]$ replace $θ$."))
    ratio_header = "θ_[i1] / θ_[i0]" if is_textbook_rule else "∑ v_[k] θ_[ik] / θ_[i0]"
    headers = [Markup("S_[i]"), Markup(ratio_header), tr("Ratio"), Markup("c"), tr("Decision")]
    return CalculationStep(
        tr("Decision rule: each category's ratio against $c$"),
        text,
        ResultTable("", headers, rows),
        formulas=formulas,
        note=" ".join(notes),
        highlighted_rows=np.flatnonzero(decision.retrieve_mask[categories]).tolist(),
    )
