"""State of the figure being edited."""

from collections.abc import Callable
from copy import replace
from typing import override

from PySide6.QtCore import QObject

from core.common.messages import InputError, tr
from core.project.project import generate_figure_name, remove_figure, store_figure
from core.project.saved_figures import SavedFigure
from gui.state.document import Document, ProjectPart


class FigureDraft(ProjectPart[SavedFigure]):
    """Editable figure. The first edit of an unnamed figure names it and adds it to the project, undoably."""

    def __init__(self, document: Document, figure: SavedFigure, default_figure: SavedFigure, parent: QObject) -> None:
        super().__init__(document, figure.part, parent)
        self.value = figure
        self._fallback_figure = default_figure if figure.name else figure
        self._previous_figures = self.saved_figures

    @property
    def saved_figures(self) -> dict[str, SavedFigure]:
        """The saved figures of the same project part, keyed by name."""
        return {figure.name: figure for figure in self.document.project.figures if figure.part == self.value.part}

    def open_figure(self, figure: SavedFigure) -> None:
        """Make `figure` the figure being edited."""
        self.value = figure
        self.error_reported.emit("")
        self.changed.emit()

    @override
    def refresh_value(self) -> None:
        """Open the figure that an edit, undo or redo has changed."""
        previous_figures, self._previous_figures = self._previous_figures, self.saved_figures
        changed_figures = [
            figure for name, figure in self._previous_figures.items() if previous_figures.get(name) != figure
        ]
        self.open_figure(
            changed_figures[0]
            if changed_figures
            else self._previous_figures.get(self.value.name, self._fallback_figure)
        )

    @override
    def apply_edit(self, label: str, transform: Callable[[SavedFigure], SavedFigure], merge_key: object = None) -> bool:
        try:
            figure = transform(self.value)
            project = store_figure(self.document.project, figure, self.value.name)
        except InputError as error:
            self.error_reported.emit(str(error))
            return False
        self.error_reported.emit("")
        if figure != self.value:
            self.document.apply_edit(label, project, merge_key)
        return True

    def add_figure(self, figure: SavedFigure) -> None:
        """Add a copy of `figure` to the project under an unused name."""
        project = self.document.project
        self.document.apply_edit(
            tr("New figure"), store_figure(project, replace(figure, name=generate_figure_name(project)))
        )

    def remove_figure(self) -> None:
        """Remove the current figure from the project and open another."""
        self.document.apply_edit(tr("Remove the figure"), remove_figure(self.document.project, self.value.name))
        self.open_figure(next(iter(self.saved_figures.values()), self._fallback_figure))
