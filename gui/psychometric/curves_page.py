"""Page that shows and compares all curves."""

from copy import replace

from PySide6.QtWidgets import QTabBar, QTabWidget, QWidget

from core.common.messages import tr
from core.project.figure_kinds import FigureKind
from core.psychometric.labels import has_group
from core.psychometric.study import Study
from core.reporting.figures.registry import get_figure_title
from gui.plots.figure_view import FigureView
from gui.psychometric.curve_pages import HORIZONTAL, VERTICAL, get_no_counts_message
from gui.psychometric.stages import OverviewStage
from gui.widgets.controls import ControlBinder, OptionComboBox
from gui.widgets.layout import (
    SPACING_MEDIUM,
    SPACING_SMALL,
    build_column,
    build_label,
    build_row,
    build_splitter,
    wrap_layout,
)
from gui.widgets.result_view import ResultView

_MAX_SIDE_BY_SIDE_CURVES = 12  # curves; with more, each plot needs the whole width


class CurvesPage(QWidget):
    """Page with the curve overlay, the forest plot, the results table and a pairwise comparison."""

    def __init__(self, binder: ControlBinder[Study]) -> None:
        super().__init__()
        self.overlay, self.forest = (
            FigureView(FigureKind.STUDY, get_no_counts_message()),
            FigureView(FigureKind.FOREST),
        )
        self.table = ResultView(tr("Results"), fit_height=False)
        self.curve_ids: list[int] = []
        self.comparison, self.contrasts = (
            FigureView(FigureKind.COMPARISON, show_title=False),
            ResultView(tr("Comparison")),
        )
        self.comparison_combos = [
            self._create_comparison_combo(binder, index, name) for index, name in enumerate((tr("First"), tr("Second")))
        ]
        comparison_note = tr(
            "This compares two single curves, and says nothing of people in general. For that, see Group."
        )
        self._comparison_note_label = build_label(comparison_note, word_wrap=True, is_muted=True)
        binder.add_observer(self._update_comparison_options)
        self.output_widgets: list[QWidget] = [self.overlay, self.forest, self.table, self.comparison, self.contrasts]
        selector_row = build_row(
            build_label(tr("First")),
            (self.comparison_combos[0], 1),
            build_label(tr("Second")),
            (self.comparison_combos[1], 1),
        )
        self.result_tabs = QTabWidget(documentMode=True)
        self.result_tabs.setAccessibleName(tr("Results"))
        self.result_tabs.addTab(self.table, tr("Results"))
        comparison_layout = build_column(
            selector_row, self._comparison_note_label, (self.comparison, 1), self.contrasts, margin=SPACING_SMALL
        )
        self.result_tabs.addTab(wrap_layout(comparison_layout), tr("Pairwise comparison"))
        plots = build_splitter("overview", HORIZONTAL, (self.overlay, 430, 1), (self.forest, 540, 1))
        self.plot_tabs = QTabBar(documentMode=True, expanding=False, drawBase=False)
        self.plot_tabs.setAccessibleName(tr("Figure"))
        self.plot_tabs.addTab(tr("Data and curves"))
        self.plot_tabs.addTab(get_figure_title(FigureKind.FOREST))
        self.plot_tabs.currentChanged.connect(self._arrange_plots)
        self.notice_layout = build_column()
        upper_pane = wrap_layout(build_column(self.plot_tabs, (plots, 1), self.notice_layout))
        self.setLayout(
            build_column(
                build_splitter("conditions", VERTICAL, (upper_pane, 380, 2), (self.result_tabs, 230, 1)),
                margin=SPACING_MEDIUM,
            )
        )
        binder.add_observer(self._on_study_changed)

    def _on_study_changed(self, study: Study) -> None:
        self.plot_tabs.setHidden(len(study.curves) <= _MAX_SIDE_BY_SIDE_CURVES)
        self.overlay.update_title(study)
        self._arrange_plots()

    def _arrange_plots(self) -> None:
        for index, view in enumerate((self.overlay, self.forest)):
            view.setVisible(self.plot_tabs.isHidden() or index == self.plot_tabs.currentIndex())

    @staticmethod
    def _create_comparison_combo(binder: ControlBinder[Study], index: int, name: str) -> OptionComboBox:
        def set_compared_curve(study: Study, curve_id: int) -> Study:
            first_id, second_id = study.compared_ids or (curve_id, curve_id)
            return replace(study, compared_ids=(first_id, curve_id) if index else (curve_id, second_id))

        return binder.create_combo_box(
            name,
            tr("A condition to compare."),
            {},
            lambda study: study.compared_ids and study.compared_ids[index],
            set_compared_curve,
        )

    def _update_comparison_options(self, study: Study) -> None:
        names = {curve.id: curve.title for curve in study.curves}
        for index, combo_box in enumerate(self.comparison_combos):
            combo_box.set_options(names)
            combo_box.setCurrentIndex(study.get_curve_index(study.compared_ids[index]) if study.compared_ids else -1)
        self._comparison_note_label.setVisible(has_group(study))

    def show_stage(self, stage: OverviewStage) -> None:
        """Display the figures and tables of `stage`."""
        self.overlay.show_figure(stage.overlay)
        self.forest.show_figure(stage.forest)
        self.table.show_table(stage.table)
        self.curve_ids = stage.curve_ids
        self.comparison.canvas.placeholder_text = stage.comparison_error
        self.comparison.show_figure(stage.comparison)
        self.contrasts.show_table(stage.contrasts)
        self.contrasts.setVisible(stage.contrasts is not None)
