"""The default grades and the blank retrieval project."""

from core.common.messages import tr
from core.retrieval.retrieval_project import Grade, RetrievalProject, create_blank_table, require_grade_count


def create_default_grades(grade_count: int) -> tuple[Grade, ...]:
    """Create `grade_count` grades with default names and values evenly spaced from 0 to 1."""
    require_grade_count(grade_count)
    grade_names = [tr("Irrelevant"), *([tr("Partly relevant")] if grade_count == 3 else []), tr("Relevant")]
    if grade_count > 3:
        grade_names = [tr("Irrelevant"), *(tr("Grade {number}", number=rank) for rank in range(1, grade_count))]
    return tuple(Grade(grade_name, rank / (grade_count - 1)) for rank, grade_name in enumerate(grade_names))


def create_blank_retrieval() -> RetrievalProject:
    """Create a project with two grades and an empty table of two classifiers."""
    return RetrievalProject(create_default_grades(2), create_blank_table(("A", "B"), 2))
