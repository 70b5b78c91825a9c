"""The pane beside a study's findings, which shows one plot or table at a time."""

from collections.abc import Iterable, Mapping
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from core.analysis.psychometric.planning import can_plan
from core.common.messages import tr
from core.plotting.description import Figure
from core.project.figure_kinds import FigureKind
from core.psychometric.group.design import has_trend
from core.psychometric.labels import get_factor_levels, has_group
from core.psychometric.study import Study
from core.reporting.results import ResultTable
from gui.plots.figure_view import FigureView
from gui.psychometric.group_stages import TableName
from gui.psychometric.law_chooser import LawChooser
from gui.psychometric.plan_view import PlanView
from gui.state.document import ProjectPart
from gui.widgets.controls import OptionComboBox
from gui.widgets.layout import (
    build_column,
    build_label,
    build_row,
    build_splitter,
    build_text_pane,
    build_tool_button,
    wrap_layout,
)
from gui.widgets.result_view import ResultView

_MAX_VISIBLE_LAWS = 4  # More rows scroll, so that the plot keeps its space.

type ViewName = Literal[
    "estimates", "trend", "covariates", "contrasts", "curves", "individuals", "individual-contrasts", "plan", "methods"
]


def _stack_panes(name: str, upper_pane: QWidget, lower_pane: QWidget, upper_percent: int) -> QWidget:
    panes = (upper_pane, 5 * upper_percent, 1), (lower_pane, 5 * (100 - upper_percent), 1)
    return build_splitter(name, Qt.Orientation.Vertical, *panes)


def _add_hint(widget: QWidget, hint_text: str) -> QWidget:
    return wrap_layout(build_column((widget, 1), build_label(hint_text, word_wrap=True, is_muted=True)))


class GroupViews(QWidget):
    """A chooser above the view that it selects. It offers only the views that apply to the study."""

    def __init__(self, project_part: ProjectPart[Study]) -> None:
        super().__init__()
        self._figure_kinds: dict[ViewName, FigureKind] = {
            "estimates": FigureKind.GROUP_DOTS,
            "trend": FigureKind.GROUP_TREND,
            "covariates": FigureKind.COVARIATES,
            "contrasts": FigureKind.GROUP_CONTRASTS,
            "curves": FigureKind.GROUP_CURVES,
        }
        self.figures = {
            kind: FigureView(kind, show_title=False) for kind in (*self._figure_kinds.values(), FigureKind.LAW)
        }
        self.plan_view = PlanView(project_part)
        self._figure_kinds["plan"], self.figures[FigureKind.PLAN] = FigureKind.PLAN, self.plan_view.figure_view
        table_titles: dict[TableName, str] = {
            "cells": tr("Cell estimates"),
            "random-effects": tr("Random effects"),
            "individuals": tr("Individual estimates"),
            "prevalence": tr("Effect prevalence"),
            "individual-contrasts": tr("Individual contrasts"),
        }
        self.tables = {name: ResultView(title, fit_height=False) for name, title in table_titles.items()}
        self.tables["laws"] = ResultView(tr("Laws"), fit_height=False)
        self.law_chooser, self._trend_stack = LawChooser(project_part), QStackedWidget()
        self.methods_view = build_text_pane(tr("Methods"))
        self.chooser = OptionComboBox(tr("Show"), tr("The plot or table to show. Selecting a row shows its plot."))
        self.chooser.fit_to_options()
        self.export_button = build_tool_button(
            "figure", tr("Export figure…"), self._export_figure, tr("Open this plot in the figure editor.")
        )
        self._dots_hint = build_label(
            tr("Small marks are the participants' own estimates. Large marks are the group's."),
            word_wrap=True,
            is_muted=True,
        )
        self._views, self._stack, self._readouts = self._build_views(), QStackedWidget(), QStackedWidget()
        for view in self._views.values():
            self._stack.addWidget(view)
        for figure_view in self.figures.values():
            self._readouts.addWidget(figure_view.readout)
        self.setLayout(build_column(build_row(self.chooser, (self._readouts, 1), self.export_button), (self._stack, 1)))
        self.chooser.currentIndexChanged.connect(self._show_chosen_view)

    def _build_views(self) -> dict[ViewName, QWidget]:
        figures, tables = self.figures, self.tables
        pooling_hint = tr("“Unpooled” uses only a curve's own data. “Partially pooled” also uses the other curves.")
        contrasts_hint = tr("Each participant's contrasts come from their own curves alone.")
        covariates_hint = tr(
            "Each point is a participant, and is open if the group model supplied the estimate. The line is the "
            "model's, and the band its credible interval."
        )
        self._trend_stack.addWidget(figures[FigureKind.GROUP_TREND])
        self._trend_stack.addWidget(figures[FigureKind.LAW])
        return {
            "estimates": wrap_layout(build_column((figures[FigureKind.GROUP_DOTS], 1), self._dots_hint)),
            "trend": wrap_layout(
                build_column(build_row(self.law_chooser, None), (self._trend_stack, 1), tables["laws"])
            ),
            "covariates": _add_hint(figures[FigureKind.COVARIATES], covariates_hint),
            "contrasts": figures[FigureKind.GROUP_CONTRASTS],
            "curves": _stack_panes("group-curves", figures[FigureKind.GROUP_CURVES], tables["cells"], 65),
            "individuals": _stack_panes(
                "group-people", tables["random-effects"], _add_hint(tables["individuals"], pooling_hint), 40
            ),
            "individual-contrasts": _stack_panes(
                "group-own", tables["prevalence"], _add_hint(tables["individual-contrasts"], contrasts_hint), 35
            ),
            "plan": self.plan_view,
            "methods": self.methods_view,
        }

    def update_options(self, study: Study) -> None:
        """Offer the views that apply to `study`."""
        factor_levels, is_group = get_factor_levels(study).values(), has_group(study)
        has_contrasts = any(len(levels) > 1 for levels in factor_levels)
        has_repeats = len({frozenset(curve.factors) for curve in study.curves}) < len(study.curves)
        options: list[tuple[ViewName, str, bool]] = [
            ("estimates", tr("Estimates"), True),
            ("trend", tr("Trend and law"), any(map(has_trend, factor_levels))),
            ("covariates", tr("Estimates by covariate"), any(covariate.is_included for covariate in study.covariates)),
            ("contrasts", tr("Contrast posteriors"), has_contrasts),
            ("curves", tr("Curves and cell estimates"), True),
            (
                "individuals",
                tr("Random effects and individual estimates") if is_group else tr("Random effects"),
                is_group or has_repeats,
            ),
            ("individual-contrasts", tr("Individual contrasts"), is_group and has_contrasts),
            ("plan", tr("Plan a study"), can_plan(study)),
            ("methods", tr("Methods"), True),
        ]
        self.chooser.set_options({name: title for name, title, is_available in options if is_available})
        self._dots_hint.setVisible(is_group)
        if individuals_pane := self.tables["individuals"].parentWidget():
            individuals_pane.setVisible(is_group)

    def show_results(
        self, figures: Mapping[FigureKind, Figure | None], tables: Mapping[TableName, ResultTable]
    ) -> None:
        """Display the given `figures` and `tables`, and leave the others as they are."""
        for kind, figure in figures.items():
            self.figures[kind].canvas.placeholder_text = tr("The data do not determine this.")
            self.figures[kind].show_figure(figure)
        for name, table in tables.items():
            self.tables[name].show_table(table)
        if "laws" in tables:
            self._update_trend_view()

    def clear_results(self, placeholder_text: str) -> None:
        """Remove all results, and show `placeholder_text` in each plot."""
        for figure_view in self.figures.values():
            figure_view.canvas.placeholder_text = placeholder_text
            figure_view.show_figure(None)
        for table_view in self.tables.values():
            table_view.show_table(None)
        self.methods_view.clear()
        self._update_trend_view()

    def get_outputs(self, kinds: Iterable[FigureKind], table_names: Iterable[TableName]) -> list[QWidget]:
        """Return the views of these figures and tables."""
        return [*(self.figures[kind] for kind in kinds), *(self.tables[name] for name in table_names)]

    def _update_trend_view(self) -> None:
        """Show the laws' figure instead of the plain trend, and their table, if there are any."""
        kind = FigureKind.LAW if self.figures[FigureKind.LAW].figure else FigureKind.GROUP_TREND
        self._figure_kinds["trend"] = kind
        self._trend_stack.setCurrentWidget(self.figures[kind])
        laws_view = self.tables["laws"]
        row_count = min(len(laws_view.table.rows), _MAX_VISIBLE_LAWS)
        laws_view.setFixedHeight(
            laws_view.compute_height(row_count) + laws_view.horizontalScrollBar().sizeHint().height()
        )
        laws_view.setVisible(row_count > 0)
        self._show_chosen_view()

    def _show_chosen_view(self) -> None:
        if self.chooser.value is None:
            return
        self._stack.setCurrentWidget(self._views[self.chooser.value])
        kind = self._figure_kinds.get(self.chooser.value)
        self.export_button.setVisible(kind is not None)
        if kind:
            self._readouts.setCurrentWidget(self.figures[kind].readout)

    def _export_figure(self) -> None:
        kind = self._figure_kinds[self.chooser.value]
        self.figures[kind].export_requested.emit(kind)
