"""Labels for categories and terms, and the footnote for uncertain retrievals."""

from core.analysis.retrieval.decision import Decision
from core.common.messages import format_excerpt, tr
from core.common.numbers import BoolArray
from core.retrieval.strategy.blocks import derive_block_name, extract_block_structure
from core.retrieval.strategy.lines import parse_strategy

_MAX_LABEL_LENGTH = 12
_MAX_TERM_COLUMNS = 4


def needs_labels(decision: Decision) -> bool:
    """Return whether the terms are too many or too long to use as ○/× column headers."""
    terms = decision.analysis.terms
    return len(terms) > _MAX_TERM_COLUMNS or any(len(term.text) > _MAX_LABEL_LENGTH for term in terms)


def build_term_labels(decision: Decision) -> list[str]:
    """Label each term by its block's name or its first word, adding its number if labels collide."""
    collection, terms = decision.retrieval.collection, decision.analysis.terms
    structure = extract_block_structure(parse_strategy(collection.strategy))
    names = {block.text: block.name for block in structure.blocks if block.is_named} if structure else {}
    labels = [
        names.get(term.text)
        or (format_excerpt(term.text) if len(term.text) <= _MAX_LABEL_LENGTH else derive_block_name(term.expression, 1))
        for term in terms
    ]
    return [
        f"{label} ({collection.term_texts.index(term.text) + 1})" if labels.count(label) > 1 else label
        for label, term in zip(labels, terms, strict=True)
    ]


def format_category_label(labels: list[str], category: int) -> str:
    """Join the `labels` of the terms that `category` matches."""
    matched_labels = [label for index, label in enumerate(labels) if category >> (len(labels) - 1 - index) & 1]
    return " + ".join(matched_labels) or tr("None of the terms")


def find_uncertain_retrievals(decision: Decision) -> BoolArray:
    """Return a mask of the non-empty categories that are retrieved although P(ratio ≥ c) < 0.5."""
    return decision.retrieve_mask & (decision.exceedance_probability < 0.5) & decision.analysis.estimates.is_nonempty


def describe_uncertain_retrievals(decision: Decision) -> str:
    """Return the footnote that explains uncertain retrievals, or "" if there are none."""
    if not find_uncertain_retrievals(decision).any():
        return ""
    return tr(
        "* Retrieved although P(≥ c) is low: the ratio is probably below c, but it may be far above, and that chance "
        "outweighs the wasted reading."
    )
