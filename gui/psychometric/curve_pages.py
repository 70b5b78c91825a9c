"""Posterior and goodness-of-fit pages for the selected curve."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QWidget

from core.common.messages import tr
from core.project.figure_kinds import FigureKind
from core.psychometric.study import Study
from gui.plots.figure_view import FigureView
from gui.psychometric.curve_stages import FitStage, GoodnessOfFitStage
from gui.psychometric.settings import ReportingSettings
from gui.widgets import appearance
from gui.widgets.controls import ControlBinder
from gui.widgets.layout import (
    SPACING_MEDIUM,
    build_column,
    build_heading,
    build_label,
    build_splitter,
    format_tooltip,
    wrap_layout,
)
from gui.widgets.result_view import ResultView

HORIZONTAL, VERTICAL = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


def get_no_counts_message() -> str:
    """Return the placeholder text for a curve that has no counts."""
    return tr("Type or paste levels and counts in the table, or import a file.")


class PosteriorPage(QWidget):
    """Page with the posterior plots, the fitted curve and the estimates of one curve."""

    def __init__(self, binder: ControlBinder[Study]) -> None:
        super().__init__()
        self.joint_view = FigureView(FigureKind.POSTERIOR, get_no_counts_message())
        self.nuisance_view = FigureView(FigureKind.NUISANCE)
        self.curve, self.distributions_view = FigureView(FigureKind.CURVE), FigureView(FigureKind.DISTRIBUTIONS)
        self.estimates, self.caption = ResultView(tr("Estimates")), build_label(word_wrap=True, is_muted=True)
        self.reporting_settings = ReportingSettings(binder)
        self.output_widgets: list[QWidget] = [
            self.joint_view,
            self.nuisance_view,
            self.curve,
            self.distributions_view,
            self.estimates,
            self.caption,
        ]
        self.notice_layout = build_column()
        left_pane = wrap_layout(build_column((self.joint_view, 3), (self.nuisance_view, 1), self.notice_layout))
        right_pane = wrap_layout(
            build_column(
                (self.curve, 3), (self.distributions_view, 2), self.caption, self.estimates, self.reporting_settings
            )
        )
        self._stage: FitStage | None = None
        self.reporting_settings.advanced_section.toggle_button.toggled.connect(self._show_estimates)
        self.estimates.horizontalHeader().setToolTip(
            format_tooltip(
                tr(
                    "The mean is left out where it does not exist or lies in a tail. “Prior” is how much of a result "
                    "comes from the prior and not from the data."
                )
            )
        )
        self.nuisance_view.hide()
        self.distributions_view.hide()
        self._is_signal_detection = False
        binder.add_observer(self._on_study_changed)
        self.setLayout(
            build_column(
                build_splitter("posterior", HORIZONTAL, (left_pane, 560, 3), (right_pane, 410, 2)),
                margin=SPACING_MEDIUM,
            )
        )

    def _on_study_changed(self, study: Study) -> None:
        self._is_signal_detection = study.model.is_signal_detection
        for view in (self.joint_view, self.curve):
            view.update_title(study)

    def show_stage(self, stage: FitStage) -> None:
        """Display the figures and estimates of `stage`."""
        self.nuisance_view.setVisible(stage.nuisance_figure is not None)
        self.distributions_view.setVisible(stage.distributions_figure is not None)
        if self._is_signal_detection:
            placeholder_text = tr("Type hits, misses, false alarms and correct rejections, or import a file.")
        else:
            placeholder_text = tr("No row is complete yet.") if stage.result.counts.rows else get_no_counts_message()
        self.joint_view.canvas.placeholder_text = placeholder_text
        palette = QPalette()
        if stage.has_poor_fit:
            palette.setColor(QPalette.ColorRole.Text, appearance.get_muted_colour())
        self.estimates.setPalette(palette)
        self.joint_view.show_figure(stage.joint_figure)
        self.nuisance_view.show_figure(stage.nuisance_figure)
        self.curve.show_figure(stage.curve_figure)
        self.distributions_view.show_figure(stage.distributions_figure)
        self.caption.setText(stage.caption)
        self._stage = stage
        self._show_estimates()

    def _show_estimates(self) -> None:
        if stage := self._stage:
            show_all = self.reporting_settings.advanced_section.toggle_button.isChecked()
            self.estimates.show_table(stage.all_estimates if show_all else stage.estimates)
            self.estimates.setVisible(stage.estimates is not None)


class FitPage(QWidget):
    """Page with the residuals, the goodness of fit and the shape comparison of one curve."""

    def __init__(self) -> None:
        super().__init__()
        self.curve, self.residuals = (
            FigureView(FigureKind.CURVE, get_no_counts_message()),
            FigureView(FigureKind.RESIDUALS),
        )
        self.goodness_view, self.shapes = ResultView(tr("Goodness of fit")), ResultView(tr("Sigmoid comparison"))
        self.conclusion_label = build_label(word_wrap=True)
        self.output_widgets: list[QWidget] = [self.residuals, self.goodness_view, self.shapes, self.conclusion_label]
        hint_label = build_label(
            tr("Sigmoids are ranked by marginal likelihood. Double-click one to use it."), word_wrap=True, is_muted=True
        )
        tables = build_column(
            build_heading(tr("Goodness of fit")),
            self.goodness_view,
            self.conclusion_label,
            build_label(),
            build_heading(tr("Sigmoid comparison")),
            self.shapes,
            hint_label,
            None,
        )
        self.notice_layout = build_column()
        plots = wrap_layout(build_column((self.curve, 3), (self.residuals, 2), self.notice_layout))
        self.setLayout(
            build_column(
                build_splitter("fit", HORIZONTAL, (plots, 600, 3), (wrap_layout(tables), 370, 1)), margin=SPACING_MEDIUM
            )
        )

    def show_stage(self, stage: GoodnessOfFitStage) -> None:
        """Display the residuals and tables of `stage`."""
        self.residuals.show_figure(stage.residual_figure)
        self.goodness_view.show_table(stage.goodness_table)
        self.shapes.show_table(stage.shapes_table)
        self.conclusion_label.setText(stage.conclusion)
