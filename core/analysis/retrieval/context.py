"""The input of the retrieval figures and exports."""

from dataclasses import dataclass

from core.retrieval.retrieval_project import RetrievalProject


@dataclass(frozen=True)
class RetrievalContext:
    """The retrieval project to draw or export, the counterpart of `StudyContext`."""

    retrieval: RetrievalProject
