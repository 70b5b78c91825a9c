"""The type of an entry in the figure registry."""

from collections.abc import Callable
from copy import replace
from dataclasses import dataclass

from core.common.progress import ProgressCallback
from core.plotting.description import Figure
from core.psychometric.study import Study


@dataclass(frozen=True, kw_only=True)
class FigureDefinition[Context]:
    """Define one figure kind. Texts are functions, so that they are translated when they are displayed."""

    get_title: Callable[[], str]
    get_detection_title: Callable[[], str] | None = None
    """Replaces `get_title` in a signal detection study."""
    build: Callable[[Context, ProgressCallback], Figure | None]
    """Returns None, or raises InputError with the reason, if the data do not support the figure."""
    is_available: Callable[[Context], bool] = lambda _: True
    """Whether the kind applies to the project. It must not fit anything, since menus call it."""
    describe_marks: Callable[[Study], str] = lambda _: ""
    """Returns the sentences that follow the title in a caption."""
    is_single_curve: bool = False
    """Whether the figure shows only the curve that its panel selects."""
    is_one_column: bool = False
    """Whether the figure, when alone, is one journal column wide by default."""

    def select_title(self, study: Study | None) -> str:
        """Return the title of this kind for the task of `study`, or its usual title if `study` is None."""
        if self.get_detection_title and study and study.model.is_signal_detection:
            return self.get_detection_title()
        return self.get_title()

    def apply_title(self, figure: Figure, study: Study | None) -> Figure:
        """Return `figure` with the title of this kind."""
        return replace(figure, title=self.select_title(study))
