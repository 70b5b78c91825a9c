"""Sentences on the data that an edit of the grades or classifiers merges."""

from collections.abc import Sequence

import numpy as np

from core.common.messages import format_excerpt, tr
from core.project.retrieval.editing import find_merge_target, rescale_ranks
from core.retrieval.retrieval_project import Grade, RetrievalProject


def describe_grade_merge(retrieval: RetrievalProject, order: Sequence[int]) -> str:
    """Describe the data that `arrange_grades(retrieval, order)` merges; empty if it merges none."""
    names = [format_excerpt(grade.name) for grade in retrieval.grades]
    rows = retrieval.table.counts + retrieval.table.theta
    sentences = [
        tr(
            "The numbers and judgements of “{removed}” were merged into “{target}”.",
            removed=name,
            target=names[find_merge_target(grade, order)],
        )
        for grade, name in enumerate(names)
        if grade not in order and (any(row[grade] != "" for row in rows) or grade in retrieval.collection.grades)
    ]
    if 0 not in order:
        sentences.append(tr("“{name}” is now the lowest grade, so it counts as irrelevant.", name=names[order[0]]))
    return " ".join(sentences)


def describe_classifier_merge(retrieval: RetrievalProject, order: Sequence[int]) -> str:
    """Describe the typed cells that `arrange_classifiers(retrieval, order)` merges; empty if it merges none."""
    removed_names = [format_excerpt(name) for index, name in enumerate(retrieval.classifiers) if index not in order]
    if not removed_names or retrieval.source == "records" or not retrieval.table.has_numbers:
        return ""
    return tr(
        "Categories that differed only in “{names}” were merged, and their numbers added.",
        names=", ".join(removed_names),
    )


def describe_judgement_merge(retrieval: RetrievalProject, grades: Sequence[Grade]) -> str:
    """Describe the record judgements that `replace_grades(retrieval, grades)` merges, or return ""."""
    new_ranks = rescale_ranks(len(retrieval.grades), len(grades))
    sentences = []
    for new_rank, target in enumerate(grades):
        old_ranks = [rank for rank, mapped_rank in enumerate(new_ranks) if mapped_rank == new_rank]
        if len(old_ranks) > 1 and np.isin(old_ranks, retrieval.collection.grades).any():
            sentences.append(
                tr(
                    "The table has fewer grades, so the record judgements {names} were merged into “{target}”.",
                    names=", ".join(f"“{format_excerpt(retrieval.grades[rank].name)}”" for rank in old_ranks),
                    target=format_excerpt(target.name),
                )
            )
    return " ".join(sentences)
