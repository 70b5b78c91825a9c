"""The figure registry: one definition of each figure kind, for the window, the editor, the report and `--panel`."""

from collections.abc import Sequence

from core.analysis.psychometric.context import StudyContext
from core.analysis.retrieval.context import RetrievalContext
from core.common.messages import tr
from core.common.progress import ProgressCallback
from core.plotting.description import Figure
from core.project.figure_kinds import FigureKind
from core.project.saved_figures import FigureStyle
from core.psychometric.study import Study
from core.reporting.figures.definition import FigureDefinition
from core.reporting.figures.study_definitions import STUDY_FIGURES
lazy from core.reporting.figures.retrieval_definitions import RETRIEVAL_FIGURES


def get_definition(kind: FigureKind) -> FigureDefinition[StudyContext] | FigureDefinition[RetrievalContext]:
    """Return the definition of `kind`."""
    return STUDY_FIGURES.get(kind) or RETRIEVAL_FIGURES[kind]


def get_figure_title(kind: FigureKind, study: Study | None = None) -> str:
    """Return the translated title of `kind`. Some depend on the task of `study`."""
    return get_definition(kind).select_title(study)


def list_available_kinds(context: StudyContext | RetrievalContext) -> list[FigureKind]:
    """List the kinds that apply to `context`, in menu order."""
    if isinstance(context, StudyContext):
        return [kind for kind, definition in STUDY_FIGURES.items() if definition.is_available(context)]
    return [kind for kind, definition in RETRIEVAL_FIGURES.items() if definition.is_available(context)]


def build_figure(
    kind: FigureKind, context: StudyContext | RetrievalContext, progress: ProgressCallback
) -> Figure | None:
    """Build the titled figure of `kind`, or return None if `context` has nothing to draw for it."""
    if kind not in list_available_kinds(context):
        return None
    if isinstance(context, StudyContext):
        figure = STUDY_FIGURES[kind].build(context, progress)
    else:
        figure = RETRIEVAL_FIGURES[kind].build(context, progress)
    study = context.study if isinstance(context, StudyContext) else None
    return get_definition(kind).apply_title(figure, study) if figure and figure.panels else None


def format_caption(kinds: Sequence[FigureKind], style: FigureStyle, study: Study) -> str:
    """Return the caption of a figure with panels of `kinds`, with the panel letters of `style`."""
    letters, panel_captions = style.get_panel_letters(len(kinds)), []
    for index, kind in enumerate(kinds):
        prefix = f"({letters[index]}) " if letters else ""
        panel_captions += [
            prefix + tr("{title}.", title=get_figure_title(kind, study)),
            get_definition(kind).describe_marks(study),
        ]
    return " ".join(filter(None, panel_captions))
