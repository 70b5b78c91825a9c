"""The psychometric function tab."""

from functools import partial
from typing import override

from PySide6.QtCore import QModelIndex, Qt

from core.analysis.psychometric import custom_grid
from core.analysis.psychometric.context import StudyContext
from core.common.messages import tr
from core.project.psychometric import editing
from core.psychometric.labels import has_conditions, has_group
from core.psychometric.model.settings import Range
from core.psychometric.study import Study
from core.reporting.psychometric import display_names
from core.reporting.psychometric.curve.notices import FIT_GRID_FIX
from core.reporting.psychometric.group.formatting import format_study_title
from core.reporting.psychometric.group.notices import SHOW_LABELS_FIX
from gui.dialogs import prompts
from gui.psychometric import stages
from gui.psychometric.counts_table import CountsPanel
from gui.psychometric.curve_browser import CurveBrowser
from gui.psychometric.curve_pages import FitPage, PosteriorPage
from gui.psychometric.curve_stages import FitStage, GoodnessOfFitStage
from gui.psychometric.curves_page import CurvesPage
from gui.psychometric.group_page import GroupPage
from gui.psychometric.labels_page import LabelsPage
from gui.psychometric.selection import CurveSelectionModel
from gui.psychometric.settings import ModelSettings
from gui.psychometric.stages import OverviewStage
from gui.state.document import Document
from gui.state.worker import Job, run_modal_task
from gui.widgets.analysis_tab import AnalysisTab
from gui.widgets.layout import (
    SPACING_MEDIUM,
    build_column,
    build_heading,
    build_scroll_area,
    build_splitter,
    wrap_layout,
)

_STAGE_BY_PAGE = {"posterior": FitStage, "fit": GoodnessOfFitStage, "curves": OverviewStage}
"""Stage type that each page displays, keyed by the page's object name."""
_EDITOR_WIDTH = 290  # points; fits the table of counts


class PsychometricTab(AnalysisTab[Study, FitStage | GoodnessOfFitStage | OverviewStage]):
    """Analysis tab for fitting psychometric functions."""

    def __init__(self, document: Document) -> None:
        super().__init__(document, "study")
        self._previous_grid_study: Study | None = None
        """The study as it was when its textbook grid was last switched off."""
        document.replaced.connect(self._discard_previous_grid)
        self.selection = CurveSelectionModel(self.part)
        self.browser = CurveBrowser(self.part, self.selection)
        self.counts_panel, self.settings = CountsPanel(self.part, self.selection), ModelSettings(self.binder)
        self.posterior_page, self.fit_page, self.curves_page = (
            PosteriorPage(self.binder),
            FitPage(),
            CurvesPage(self.binder),
        )
        self.group_page, self.labels_page = (
            GroupPage(self.part, self.binder, self.create_context),
            LabelsPage(self.part, self.selection),
        )
        self.controller.set_outputs(FitStage, *self.posterior_page.output_widgets, self.fit_page.curve)
        self.controller.set_outputs(GoodnessOfFitStage, *self.fit_page.output_widgets)
        self.controller.set_outputs(OverviewStage, *self.curves_page.output_widgets)
        self.commands[FIT_GRID_FIX.name] = self._fit_grid
        self.commands[SHOW_LABELS_FIX.name] = partial(self.show_page, "labels")
        for name, page, title in (
            ("posterior", self.posterior_page, tr("Posterior")),
            ("fit", self.fit_page, tr("Goodness of fit")),
            ("curves", self.curves_page, tr("All curves")),
            ("group", self.group_page, tr("Group")),
            ("labels", self.labels_page, tr("Participants and factors")),
        ):
            page.setObjectName(name)
            self.pages.addTab(page, title)
        self.curve_editor = build_scroll_area(build_column(self.browser, (self.counts_panel, 1), self.settings))
        self.study_title = build_heading("")
        self.study_title.setContentsMargins(SPACING_MEDIUM, 0, 0, SPACING_MEDIUM)  # aligns it with the tabs' text
        self._title_corner = wrap_layout(build_column(self.study_title))
        self.pages.setCornerWidget(self._title_corner, Qt.Corner.TopLeftCorner)
        self._title_corner.hide()
        main_splitter = build_splitter(
            "psychometric", Qt.Orientation.Horizontal, (self.curve_editor, _EDITOR_WIDTH, 0), (self.pages, 980, 1)
        )
        self.setLayout(build_column(main_splitter, margin=SPACING_MEDIUM))
        self._move_notice_bars()

        self.selection.changed.connect(self.controller.recompute_results)
        self.browser.curve_added.connect(self._focus_counts_table)
        self.counts_panel.action_requested.connect(self.action_requested)
        self.settings.grid_mode_selected.connect(self._set_grid_mode)
        self.pages.currentChanged.connect(self._on_page_changed)
        self.curves_page.table.row_activated.connect(self._open_curve)
        self.fit_page.shapes.activated.connect(self._use_shape)
        self.group_page.notice_bar.fix_requested.connect(self._apply_fix)
        self.group_page.error_bar.fix_requested.connect(self._apply_fix)
        self.part.changed.connect(self._on_study_changed)
        self._on_study_changed()
        self.start_analysis()

    def _on_study_changed(self) -> None:
        study = self.part.value
        has_labels = any(curve.participant or curve.factors for curve in study.curves)
        for page, is_visible in (
            (self.fit_page, not study.model.is_signal_detection),
            (self.group_page, has_group(study) or has_conditions(study)),
            (self.labels_page, has_labels or len(study.curves) > 1),
        ):
            if not is_visible and self.pages.currentWidget() is page:
                self.show_page("posterior")
            self.pages.set_page_visible(page, is_visible)
        self.pages.setTabText(self.pages.indexOf(self.group_page), tr("Group") if has_group(study) else tr("Effects"))
        self.study_title.setText(format_study_title(study))
        self.group_page.controller.recompute_results()

    @property
    def _page_name(self) -> str:
        return self.pages.currentWidget().objectName()

    @override
    def create_job(self) -> Job[FitStage | GoodnessOfFitStage | OverviewStage]:
        visible_stage = _STAGE_BY_PAGE.get(self._page_name, FitStage)
        return partial(stages.compute_stages, self.part.value, self.selection.index, visible_stage)

    @override
    def show_stage(self, stage: FitStage | GoodnessOfFitStage | OverviewStage) -> None:
        if isinstance(stage, FitStage):
            self.posterior_page.show_stage(stage)
            self.fit_page.curve.show_figure(stage.curve_figure)
            # Retain the poor-fit notice until the goodness-of-fit stage arrives, to avoid a layout shift.
            retained_notices = [
                notice for notice in self.notice_bar.notices if notice.key == "misfit" and stage.result.goodness is None
            ]
            self.notice_bar.show_notices(stage.notices + retained_notices * (stage.result.summary is not None))
            summary = stage.result.curve_summary
            self.settings.show_ranges(summary.posterior.flat_region if summary else None)
        elif isinstance(stage, GoodnessOfFitStage):
            self.fit_page.show_stage(stage)
            self.notice_bar.show_notices(stage.notices)
        else:
            self.curves_page.show_stage(stage)

    def _discard_previous_grid(self) -> None:
        self._previous_grid_study = None

    def _set_grid_mode(self, use_textbook_grid: bool) -> None:
        model = self.part.value.model
        if use_textbook_grid == (model.steps is not None):
            return
        if not use_textbook_grid:
            self._previous_grid_study = self.part.value
            self.part.apply_edit(
                tr("Grid"), lambda study: editing.update_model(study, **custom_grid.AUTOMATIC_GRID_SETTINGS)
            )
        elif model.mu_range and model.sigma_range:
            self.part.apply_edit(tr("Grid"), partial(editing.update_model, steps=(custom_grid.DEFAULT_STEPS,) * 2))
        elif self._previous_grid_study and editing.has_same_axis(self._previous_grid_study, self.part.value):
            self.part.apply_edit(tr("Grid"), partial(editing.restore_grid, self._previous_grid_study.model))
        else:
            self._fit_grid(mu_range=model.mu_range, sigma_range=model.sigma_range)

    def _fit_grid(self, mu_range: Range | None = None, sigma_range: Range | None = None) -> None:
        """Switch to a textbook grid that covers every posterior, keeping a given `mu_range` or `sigma_range`."""
        with prompts.report_input_errors(self):
            study = editing.update_model(self.part.value, steps=(custom_grid.DEFAULT_STEPS,) * 2)
            model = run_modal_task(self, tr("Fitting…"), partial(custom_grid.propose_grid, study))
            ranges = {"mu_range": mu_range or model.mu_range, "sigma_range": sigma_range or model.sigma_range}
            self.part.apply_edit(
                tr("Grid"), lambda current_study: editing.update_model(current_study, steps=model.steps, **ranges)
            )
        self.settings.update_controls(self.part.value)

    def _focus_counts_table(self) -> None:
        self.counts_panel.sheet.setCurrentIndex(self.counts_panel.model.index(0, 0))
        self.counts_panel.sheet.setFocus()

    def _move_notice_bars(self) -> None:
        """Move the notice and error bars to the visible page. The Group page has its own notice bar."""
        page = self.pages.currentWidget()
        notice_host = page if isinstance(page, PosteriorPage | FitPage | CurvesPage) else self.posterior_page
        error_host = page if isinstance(page, GroupPage | LabelsPage) else self.counts_panel
        for bar, layout in ((self.notice_bar, notice_host.notice_layout), (self.error_bar, error_host.error_layout)):
            if layout.indexOf(bar) < 0:
                layout.addWidget(bar)
                bar.setVisible(bool(bar.notices))

    def _update_curve_editor(self) -> None:
        """Hide the editor beside the study's pages. A title of the same width keeps the page tabs from moving."""
        is_study_page = isinstance(self.pages.currentWidget(), GroupPage | LabelsPage)
        if is_study_page == self.curve_editor.isHidden():
            return
        editor_width = self.curve_editor.width() if self.isVisible() else _EDITOR_WIDTH
        self.study_title.setFixedWidth(editor_width + SPACING_MEDIUM)
        self.curve_editor.setHidden(is_study_page)
        self._title_corner.setVisible(is_study_page)

    def _on_page_changed(self) -> None:
        self._update_curve_editor()
        self._move_notice_bars()
        if self.controller.is_busy:
            self.controller.recompute_results()

    def _open_curve(self, table_row: int) -> None:
        self.selection.select_curve(self.curves_page.curve_ids[table_row])
        self.show_page("posterior")

    def _use_shape(self, index: QModelIndex) -> None:
        shape = next(
            shape
            for shape, name in display_names.get_shape_names().items()
            if name == self.fit_page.shapes.table.rows[index.row()][0]
        )
        self.part.apply_edit(
            tr("Sigmoid"), lambda study: editing.update_model(study, shape=shape, log=study.model.has_log_axis)
        )

    @override
    def create_context(self) -> StudyContext:
        return StudyContext(self.part.value, self.selection.index)
