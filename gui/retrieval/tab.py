"""The retrieval decisions tab."""

from functools import partial
from typing import override

from PySide6.QtCore import QModelIndex, Qt

from core.analysis.retrieval.context import RetrievalContext
from core.common.messages import tr
from core.project.figure_kinds import FigureKind
from core.retrieval.records import Record
from core.retrieval.retrieval_project import RetrievalProject
from gui.plots.figure_view import FigureView
from gui.retrieval import stages
from gui.retrieval.category_table import CategoryTable
from gui.retrieval.cost_panel import CostPanel
from gui.retrieval.full_text_page import FullTextPage
from gui.retrieval.input_panel import InputPanel
from gui.retrieval.prisma_page import PrismaPage
from gui.retrieval.query_panel import QueryPanel
from gui.retrieval.record_page import RecordPage
from gui.retrieval.records_page import RecordsPage
from gui.retrieval.reviewers_page import ReviewersPage
from gui.retrieval.screening_page import ScreeningPage
from gui.retrieval.stages import DecisionStage, LabelColumnsStage, QueryStage
from gui.retrieval.strategy.page import StrategyPage
from gui.state.document import Document
from gui.state.worker import Job
from gui.widgets.analysis_tab import AnalysisTab
from gui.widgets.layout import build_column, build_heading, build_row, build_scroll_area, build_splitter, wrap_layout
from gui.widgets.result_view import ResultView


class RetrievalTab(AnalysisTab[RetrievalProject, DecisionStage | QueryStage | LabelColumnsStage]):
    """Analysis tab for retrieval decisions, screening and search strategies."""

    def __init__(self, document: Document) -> None:
        super().__init__(document, "search")
        project_part, binder = self.part, self.binder
        self._scanned_records: tuple[Record, ...] = ()
        self.input_panel, self.table = InputPanel(project_part, binder), CategoryTable(project_part)
        self.records_page, self.screening_page = RecordsPage(project_part), ScreeningPage(project_part, binder)
        placeholder_text = tr("The plots appear once there is a sample.")
        self.ratios, self.trade_off = (
            FigureView(FigureKind.RATIOS, placeholder_text),
            FigureView(FigureKind.TRADE_OFF, placeholder_text),
        )
        self.cost_panel, self.summary, self.query_panel = (
            CostPanel(project_part, binder),
            ResultView(tr("Summary")),
            QueryPanel(binder),
        )
        self.summary_title = build_heading(tr("Summary"))
        self.controller.set_outputs(
            DecisionStage,
            self.ratios,
            self.trade_off,
            self.summary,
            self.cost_panel.target_summary_label,
            self.table.mark_stale,
        )
        self.controller.set_outputs(QueryStage, *self.query_panel.output_widgets)

        table = wrap_layout(build_column((self.table, 1), self.error_bar, self.notice_bar))
        plots = wrap_layout(build_row((self.ratios, 3), (self.trade_off, 2)))
        centre_splitter = build_splitter("categories", Qt.Orientation.Vertical, (table, 380, 3), (plots, 260, 2))
        right_pane = build_scroll_area(
            build_column(self.cost_panel, self.summary_title, self.summary, (self.query_panel, 1))
        )
        columns = (
            (build_scroll_area(build_column(self.input_panel)), 245, 0),
            (centre_splitter, 720, 1),
            (right_pane, 300, 0),
        )
        categories_page = wrap_layout(
            build_column(build_splitter("retrieval", Qt.Orientation.Horizontal, *columns), margin=6)
        )
        categories_page.setObjectName("categories")
        self.pages.addTab(categories_page, tr("Categories"))
        self.record_pages: list[RecordPage] = []
        self.add_record_page(self.records_page, "records", tr("Records"))
        self.add_record_page(self.screening_page, "screening", tr("Screening"))
        self.full_text_page, self.prisma_page = FullTextPage(project_part), PrismaPage(project_part, binder)
        self.add_record_page(self.full_text_page, "full-text", tr("Full text"))
        self.add_record_page(self.prisma_page, "prisma", tr("PRISMA flow"))
        self.prisma_page.searches_requested.connect(self._show_searches)
        self.reviewers_page = ReviewersPage(project_part)
        self.add_record_page(self.reviewers_page, "reviewers", tr("Reviewers"))
        self.strategy_page = StrategyPage(project_part, binder)
        self.strategy_page.categories_requested.connect(lambda: self.show_page("categories"))
        self.add_record_page(self.strategy_page, "strategy", tr("Strategy"))
        self.setLayout(build_column(self.pages))

        for panel in (self.input_panel, self.table):
            panel.action_requested.connect(self.action_requested)
        for editor in (self.input_panel.classifiers, self.input_panel.grades):
            editor.merged.connect(self.table.show_merge_notice)
        self.input_panel.judging_requested.connect(partial(self._open_for_judging, None))
        self.commands["judge-sample"] = partial(self._open_for_judging, None)
        self.table.category_selected.connect(self.records_page.record_list.set_category_option)
        self.table.sheet.activated.connect(self._show_category_records)
        binder.add_observer(self._update_page_visibility)
        document.replaced.connect(self._on_project_replaced)
        self._show_first_page()
        self.start_analysis(categories_page)  # while another page is visible, the ranking needs the CPU

    def add_record_page(self, page: RecordPage, name: str, title: str) -> None:
        """Add `page`, which is visible only while the project has records."""
        page.setObjectName(name)
        page.action_requested.connect(self.action_requested)
        page.record_opened.connect(self._open_for_judging)
        self.record_pages.append(page)
        self.pages.addTab(page, title)

    def _update_page_visibility(self, retrieval: RetrievalProject) -> None:
        has_records = retrieval.source == "records" and bool(retrieval.collection.records)
        for page in self.record_pages:
            self.pages.set_page_visible(page, has_records and page.is_applicable(retrieval))
        self.pages.tabBar().setVisible(has_records)
        if not has_records:
            self.show_page("categories")

    def _on_project_replaced(self) -> None:
        self.part.refresh_value()
        self._show_first_page()

    def _show_first_page(self) -> None:
        """Open a project of records on its records, and any other on its category table."""
        if not self.pages.isTabVisible(self.pages.indexOf(self.records_page)):
            self.show_page("categories")
        else:  # A colleague's copy opens on the stage that it was sent for.
            self.show_page(self.part.value.collection.team.assigned_stage or "records")

    def _show_searches(self) -> None:
        self.show_page("records")
        self.records_page.detail_tabs.setCurrentWidget(self.records_page.searches_panel)

    def _open_for_judging(self, record_index: int | None) -> None:
        self.show_page("screening" if record_index is None else "records")
        if record_index is None:
            self.screening_page.open_random_sample()
        else:
            self.records_page.open_record(record_index)

    def _show_category_records(self, index: QModelIndex) -> None:
        if self.part.value.source == "records" and (position := self.table.model.get_category_and_grade(index.row())):
            self.records_page.record_list.show_category(position[0])
            self.show_page("records")

    @override
    def create_job(self) -> Job[DecisionStage | QueryStage | LabelColumnsStage]:
        retrieval = self.part.value
        return partial(stages.compute_stages, retrieval, retrieval.collection.records is not self._scanned_records)

    @override
    def show_stage(self, stage: DecisionStage | QueryStage | LabelColumnsStage) -> None:
        if isinstance(stage, DecisionStage):
            self.table.show_decision(stage.decision)
            self.input_panel.classifier_model.term_results = stage.decision.analysis.term_results
            self.input_panel.classifier_model.reload_data()
            self.ratios.show_figure(stage.ratios)
            self.trade_off.show_figure(stage.trade_off)
            self.cost_panel.show_decision(stage.decision, stage.target_summary)
            self.summary.show_table(stage.summary)
            self.summary_title.setText(stage.summary.title)
            self.notice_bar.show_notices(stage.notices)
        elif isinstance(stage, QueryStage):
            self.query_panel.show_stage(stage)
        else:
            self._scanned_records = self.part.value.collection.records
            self.input_panel.set_label_columns(stage.names)

    @override
    def create_context(self) -> RetrievalContext:
        return RetrievalContext(self.part.value)
