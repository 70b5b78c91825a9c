"""The PRISMA flow page: the diagram, and optional typed totals for full texts that were assessed elsewhere."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal

from core.common.messages import CommandFix, Notice, tr
from core.common.progress import ProgressCallback
from core.project.figure_kinds import FigureKind
from core.project.retrieval import editing
from core.reporting.figures.prisma import build_prisma_figure
from core.reporting.retrieval.prisma import describe_flow_caveats, describe_totals_errors
from core.reporting.retrieval.search_log import describe_missing_details
from core.retrieval.provenance import get_last_update_number
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.screening.prisma import PrismaFlow, compute_prisma_flow, parse_reasons
from gui.plots.figure_view import FigureView
from gui.retrieval.record_page import RecordPage
from gui.state.document import ProjectPart
from gui.state.result_controller import ResultController
from gui.widgets.controls import ControlBinder, require_integer
from gui.widgets.layout import (
    SPACING_MEDIUM,
    CollapsibleSection,
    build_button,
    build_column,
    build_labelled_form,
    build_row,
)
from gui.widgets.notice_bar import NoticeBar

_DIAGRAM_STRETCH = 1000  # The margins get only the width that the diagram cannot use.
_MAX_DIAGRAM_SCALE = 1.4  # relative to the width that its text needs; wider boxes look empty


def _compute_flow(retrieval: RetrievalProject, progress: ProgressCallback) -> Iterator[PrismaFlow]:
    yield compute_prisma_flow(retrieval)


def _to_optional_integer(value: float | None) -> int | None:
    return None if value is None else require_integer(value)


class PrismaPage(RecordPage):
    """Page with the PRISMA flow diagram, and notices on what keeps it from being final."""

    searches_requested = Signal()

    def __init__(self, project_part: ProjectPart[RetrievalProject], binder: ControlBinder[RetrievalProject]) -> None:
        super().__init__()
        self._part = project_part
        self.diagram, self.error_bar = FigureView(FigureKind.PRISMA, show_title=False), NoticeBar("mistake")
        tooltip = tr("For full texts that were assessed elsewhere. The Full text page replaces these totals.")
        self.not_retrieved_field = binder.create_number_field(
            tr("Reports not retrieved"),
            tooltip,
            lambda retrieval: retrieval.screening.reports_not_retrieved or None,
            lambda retrieval, count: editing.update_screening(
                retrieval, reports_not_retrieved=require_integer(count or 0)
            ),
        )
        self.excluded_field = binder.create_number_field(
            tr("Reports excluded"),
            tooltip,
            lambda retrieval: retrieval.screening.reports_excluded,
            lambda retrieval, count: editing.update_screening(retrieval, reports_excluded=_to_optional_integer(count)),
        )
        self.reasons = binder.create_text_field(
            tr("Reasons"),
            tr("Why reports were excluded: each reason with its count, and semicolons between."),
            lambda retrieval: "; ".join(f"{reason} {count}" for reason, count in retrieval.screening.report_reasons),
            lambda retrieval, text: editing.update_screening(retrieval, report_reasons=parse_reasons(text)),
        )
        self.reasons.setPlaceholderText(tr("Wrong population 3; No control group 2"))
        self.studies = binder.create_number_field(
            tr("Studies included"),
            tooltip,
            lambda retrieval: retrieval.screening.studies,
            lambda retrieval, count: editing.update_screening(retrieval, studies=_to_optional_integer(count)),
        )
        self.combine_check_box = binder.create_check_box(
            tr("Count all searches together"),
            tr("For a search that was rerun before publication, so that the review has no previous version."),
            lambda retrieval: retrieval.screening.combine_updates,
            lambda retrieval, is_checked: editing.update_screening(retrieval, combine_updates=is_checked),
        )
        self.notice_bar = NoticeBar()
        self.notice_bar.fix_requested.connect(lambda _: self.searches_requested.emit())
        count_forms = map(build_labelled_form, (self.not_retrieved_field, self.excluded_field, self.studies))
        self.totals_section = CollapsibleSection(
            tr("Typed full-text totals"),
            build_row(*((form, 1) for form in count_forms), (build_labelled_form(self.reasons), 2)),
        )
        export_button = build_button(tr("Export…"), partial(self.diagram.export_requested.emit, FigureKind.PRISMA))
        bottom_row = build_row((self.totals_section, 1), self.combine_check_box, export_button)
        self.setLayout(
            build_column(
                (build_row(None, (self.diagram, _DIAGRAM_STRETCH), None), 1),
                self.error_bar,
                self.notice_bar,
                bottom_row,
                margin=SPACING_MEDIUM,
            )
        )
        self.controller = ResultController(self, self._show_flow, error_bar=self.error_bar)
        self.controller.set_job_factory(lambda: partial(_compute_flow, project_part.value), self)
        self.controller.set_outputs(PrismaFlow, self.diagram)
        project_part.error_reported.connect(self.error_bar.show_text)
        project_part.changed.connect(self.controller.recompute_results)
        binder.add_observer(self._update_controls)

    def _update_controls(self, retrieval: RetrievalProject) -> None:
        self.combine_check_box.setVisible(get_last_update_number(retrieval.collection) > 0)
        if retrieval.screening.has_full_texts:
            self.totals_section.toggle_button.setChecked(True)

    def _show_flow(self, flow: PrismaFlow) -> None:
        retrieval = self._part.value
        figure = build_prisma_figure(flow)
        width_in_lines = figure.panels[0].x.range[1]
        self.diagram.setMaximumWidth(round(_MAX_DIAGRAM_SCALE * width_in_lines * self.fontMetrics().lineSpacing()))
        self.diagram.show_figure(figure)
        if errors := list(describe_totals_errors(flow, retrieval)):
            self.error_bar.show_text(" ".join(errors))
        notices = [Notice[RetrievalProject]("prisma", text) for text in describe_flow_caveats(flow, retrieval)]
        notices += [
            Notice("searches", text, tr("Searches"), CommandFix("searches"))
            for text in describe_missing_details(retrieval.collection)
        ]
        self.notice_bar.show_notices(notices)
