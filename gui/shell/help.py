"""Help for readers who are new to Bayesian methods."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from core import __version__
from core.common import error_log
from core.common.messages import tr
from core.common.templating import load_template
from gui.dialogs import prompts
from gui.widgets.layout import build_button_box, build_column

_GUIDE_TEMPLATE_PATH = Path(__file__).parent / "templates" / "guide.html.jinja"


def _get_help_topics() -> list[tuple[str, str]]:
    return [
        (
            tr("Posterior distribution"),
            tr(
                "Many curves could have produced your counts. The posterior says how probable each one is, given the "
                "data. A 95% credible interval holds the true value with probability 95%, if the model is right. "
                "More trials make it narrower."
            ),
        ),
        (
            tr("Posterior of μ and σ"),
            tr(
                "Each point is one curve: μ is its midpoint (the point of subjective equality, PSE) and σ its spread. "
                "Brighter points are more probable. The solid outline holds 50% of the probability, the dashed one "
                "95%, and the cross is the estimate. The plots above and beside it show μ and σ alone, with the "
                "credible interval shaded. Scroll to zoom, and double-click to zoom out."
            ),
        ),
        (
            tr("Data and fitted curve"),
            tr(
                "Dots are your proportions, larger for more trials. The line is the average curve, and the band is "
                "its credible interval. The short bar is the threshold's interval. The triangle marks the level "
                "whose next answer would tell the most. The just noticeable difference (JND) is 0.67449 σ."
            ),
        ),
        (
            tr("Three answers, four answers and simultaneity"),
            tr(
                "An observer answers “equal” or “same” when the difference seems smaller than a criterion C. "
                "μ is the centre of that window, 2C is its width, and σ is how blurred its edges are."
            ),
        ),
        (
            tr("Signal detection (d′)"),
            tr(
                "The sensitivity d′ is how far apart the responses to noise and to the signal are, in SDs; 0 is "
                "chance. The criterion c is where the answer turns to “yes”: above 0 is cautious, and below 0 is "
                "liberal. The ROC shows the observed hit and false-alarm rates with their credible region, and the "
                "rates that the same d′ would give with other criteria."
            ),
        ),
        (
            tr("Priors"),
            tr(
                "The prior is what is assumed before the data. The default is flat around your levels, and allows "
                "shallower and more distant curves too. Choose your own under “Grid and prior”; it is drawn dashed. "
                "The Prior column says how much of a result comes from it. A result that the data cannot fix is "
                "shown as a bound, or not at all."
            ),
        ),
        (
            tr("Nuisance parameters"),
            tr(
                "γ is how often the observer says yes or guesses right with no signal. λ is how often they slip on "
                "an easy trial. η is how much their performance drifts from block to block; 0 means not at all."
            ),
        ),
        (
            tr("Residuals"),
            tr(
                "Each stem shows how far a point lies from the best curve. About 19 in 20 should end inside the band, "
                "with no pattern. The predictive p is the chance that the model would give data that fit worse than "
                "yours; below 0.05, doubt the model. The sigmoid comparison gives each sigmoid's posterior probability."
            ),
        ),
        (
            tr("Forest plot"),
            tr(
                "Each dot is one curve's estimate, and its bar the credible interval. A dotted bar is only a bound. "
                "Do not judge a difference by whether bars overlap; compare the two instead."
            ),
        ),
        (
            tr("Comparison"),
            tr(
                "These are the posteriors of the difference in threshold and of the ratio of JNDs. The dark line "
                "means no difference. P(larger) is the probability that the second condition's value is the larger."
            ),
        ),
        (
            tr("Importing raw files"),
            tr(
                "The import dialog guesses what each column holds, and says below the preview which curves will result "
                "and which rows are excluded. Filters keep or drop rows, Recode turns codes into numbers, and Response "
                "coding says what each response means. Participants come from a column or from the files' names, and "
                "are never pooled unless you ask. The project keeps these steps for next week's files."
            ),
        ),
        (
            tr("Group and effects"),
            tr(
                "Each row is the effect of one factor on one measure, with its interval and its Bayes factor. BF₁₀ is "
                "how many times better the data are predicted with the effect than without it, and BF₀₁ the reverse. "
                "Between 1/3 and 3 the data decide nothing. Expand a row for its contrasts. With several participants "
                "the rows speak of people in general; with one observer, of that observer alone."
            ),
        ),
        (
            tr("Participants and factors"),
            tr(
                "Give each curve a participant and a level of each factor. A factor may vary within or between "
                "participants, and cells may be missing. Clear a participant's tick to exclude them from the group; "
                "their curves are kept, and the reason goes into the methods text."
            ),
        ),
        (
            tr("Relevance odds and cost"),
            tr(
                "A category is one combination of classifiers. Its ratio is its relevant documents per irrelevant one. "
                "It is worth retrieving when the ratio reaches c, the cost of a false positive relative to a miss. "
                "Filled dots are retrieved. Bars are 95% intervals, and P(≥ c) in the table is the probability that "
                "the true ratio reaches c."
            ),
        ),
        (
            tr("Checking the textbook"),
            tr(
                "Worked calculation (F4) sets out the open tab's formulas with your numbers. The textbook's Table 5.2 "
                "looks for papers that apply operations research (OR) to a library's reading service, with four "
                "classifiers: reading, OR, library, and reading with OR. It gives only symbols, so the example's "
                "counts are simulated."
            ),
        ),
        (
            tr("Precision–recall curve"),
            tr(
                "Recall is the share of all relevant documents that you retrieve. Precision is the share of what you "
                "retrieve that is relevant. Lowering c moves the diamond to the right: you miss less and read more. "
                "Expected loss is the value missed plus c for each false positive, per document."
            ),
        ),
        (
            tr("Importing records"),
            tr(
                "The format is recognised by content, and labels from ASReview, Rayyan, Abstrackr and EPPI-Reviewer "
                "come along. A record that an earlier file has is merged into it. Duplicates within one file stay "
                "until you tick them in Edit > Find duplicate records, which also undoes any merge. If letters look "
                "wrong, choose another encoding in the import dialog."
            ),
        ),
        (
            tr("Screening"),
            tr(
                "The plot flattens as the ranking runs out of relevant records. The first stopping rule estimates "
                "whether the next record is still worth reading at the cost c; it promises no recall. The second is a "
                "statistical test of how much you have found, and is the one to report. Recall and precision of a "
                "query come only from a random sample, since known papers and ranked records would flatter it."
            ),
        ),
        (
            tr("Search strategies"),
            tr(
                "Beside each line stand the records that it finds, and the relevant ones among them. A good block "
                "retrieves nearly all the relevant records and few of the others; drop one whose two bars are alike. "
                "Words that you add after seeing what was missed do not raise the recall until you judge more, because "
                "the same records cannot both shape a strategy and test it."
            ),
        ),
        (
            tr("Figures"),
            tr(
                "Figure in the toolbar opens the figure that a paper would print; right-click a plot for that plot "
                "alone. Click a panel in the preview to change its axes and legend. What you change is saved in the "
                "project, follows the data, and appears in the report."
            ),
        ),
    ]


def show_guide(parent: QWidget) -> None:
    """Open the non-modal guide to the plots."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(tr("Reading the plots"))
    text_browser = QTextBrowser()
    text_browser.setAccessibleName(dialog.windowTitle())
    text_browser.document().setDocumentMargin(16)
    text_browser.setHtml(load_template(_GUIDE_TEMPLATE_PATH).render(topics=_get_help_topics()))
    dialog.finished.connect(dialog.deleteLater)
    dialog.setLayout(build_column(text_browser, build_button_box(dialog, tr("Close")), margin=10))
    dialog.resize(620, 600)
    dialog.show()


def show_error_log(parent: QWidget) -> None:
    """Show the path of the error log and offer to open its directory."""
    log_path = error_log.get_log_path()
    if not log_path.exists():
        prompts.show_message(parent, tr("No error has been logged. The log would be {path}", path=log_path))
        return
    prompts.ask_question(parent, tr("The error log is {path}", path=log_path), [tr("Open its folder")], tr("Close"))
    QDesktopServices.openUrl(QUrl.fromLocalFile(log_path.parent))


def show_about(parent: QWidget) -> None:
    """Show the application's name and version."""
    prompts.show_message(
        parent,
        f"Kakushin (確信) {__version__}\n\n"
        + tr("Bayesian analysis of counts: psychometric functions and retrieval decisions."),
    )
