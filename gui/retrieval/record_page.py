"""Base class of the retrieval tab's record pages."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.retrieval.retrieval_project import RetrievalProject


class RecordPage(QWidget):
    """Base class of pages that operate on imported records."""

    action_requested = Signal(str)
    """Emitted with the name of a menu action for the window to trigger."""
    record_opened = Signal(object)
    """Emitted with the index of a record to open for grading, or None to open the random sample."""

    def is_applicable(self, retrieval: RetrievalProject) -> bool:
        """Return whether a project of records shows this page."""
        return True
