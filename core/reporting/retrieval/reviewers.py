"""Tables and sentences on the reviewers, their agreement and their conflicts."""

from collections.abc import Iterator

from core.common.messages import tr
from core.common.numbers import format_percent
from core.reporting.results import FormattedNumber, ResultTable, TableEntry, make_integer_entry, make_percent_entry
from core.reporting.retrieval.phrases import format_conflict_count, format_record_count, format_report_count, join_names
from core.retrieval.agreement import Agreement, compute_agreements
from core.retrieval.retrieval_project import Collection, RetrievalProject
from core.retrieval.team import EXCLUDED, INCLUDED, NOT_RETRIEVED, STAGES, Decisions, ReviewerJudgements, Stage, Team


def get_stage_names() -> dict[Stage, str]:
    """Return the display name of each stage."""
    return {"screening": tr("Title and abstract"), "full-text": tr("Full text")}


def get_grade_names(retrieval: RetrievalProject, stage: Stage) -> dict[int, str]:
    """Return the display name of each grade of `stage`."""
    if stage == "screening":
        return {index: grade.name for index, grade in enumerate(retrieval.grades)}
    return {EXCLUDED: tr("Excluded"), INCLUDED: tr("Included"), NOT_RETRIEVED: tr("Not retrieved")}


def describe_assignment(team: Team) -> str:
    """Tell the owner of a colleague's copy what to do with it."""
    if team.assigned_stage == "full-text":
        return tr("This is {name}'s copy. Assess the full texts, save, and send the file back.", name=team.owner)
    return tr("This is {name}'s copy. Screen its records, save, and send the file back.", name=team.owner)


def _format_kappa(value: float) -> str:
    return f"{value:z.2f}".replace("-", "−")


def _describe_kappa(agreement: Agreement) -> Iterator[str]:
    if agreement.kappa and agreement.positive_agreement is not None:
        yield tr(
            "Cohen's κ was {kappa} (95% credible interval {lower} to {upper}), and the positive agreement was "
            "{positive}.",
            kappa=_format_kappa(agreement.kappa.estimate),
            lower=_format_kappa(agreement.kappa.lower),
            upper=_format_kappa(agreement.kappa.upper),
            positive=format_percent(agreement.positive_agreement),
        )


def describe_agreement(agreement: Agreement) -> str:
    """Describe the agreement of one pair of reviewers in one or two sentences."""
    sentence = tr(
        "{first} and {second} disagreed on {disagreements} of the {count} records that both judged.",
        first=agreement.first,
        second=agreement.second,
        disagreements=f"{agreement.disagreement_count:,}",
        count=f"{agreement.record_count:,}",
    )
    return " ".join([sentence, *_describe_kappa(agreement)])


def describe_conflicts(collection: Collection, stage: Stage) -> str:
    """Count the resolved and the open conflicts of `stage`, or return "" if there are none."""
    decisions, sentences = collection.get_decisions(stage), []
    if resolved_count := int((decisions.is_disputed & decisions.is_resolved).sum()):
        sentences.append(tr("Conflicts resolved: {count}.", count=f"{resolved_count:,}"))
    if open_count := int(decisions.is_conflict.sum()):
        sentences.append(
            tr("Open conflicts, in which a record is kept if any reviewer kept it: {count}.", count=f"{open_count:,}")
        )
    return " ".join(sentences)


def _count_judgements(decisions: Decisions) -> list[tuple[str, int]]:
    """Count the records that each reviewer judged. A report that was not retrieved was not assessed."""
    return [
        (reviewer_decisions.name, int(((reviewer_decisions.grades >= 0) & (decisions.grades >= 0)).sum()))
        for reviewer_decisions in decisions.reviewers
    ]


def _has_external_judgements(reviewer: ReviewerJudgements) -> bool:
    """Return whether a record has only imported entries. A second copy repeats the first one's entries as imported."""
    record_ids, is_imported = reviewer.log.record_indices, reviewer.log.match_origin("imported")
    return not set(record_ids[is_imported].tolist()) <= set(record_ids[~is_imported].tolist())


def _describe_pair(agreement: Agreement, decisions: Decisions, items: str) -> Iterator[str]:
    """Yield the sentences on one pair. Copies are blinded, but the blinding of imported judgements is unknown."""
    pair = [
        reviewer_decisions
        for reviewer_decisions in decisions.reviewers
        if reviewer_decisions.name in (agreement.first, agreement.second)
    ]
    count = f"{agreement.disagreement_count:,}"
    values = {"first": agreement.first, "second": agreement.second, "items": items, "count": count}
    if any(map(_has_external_judgements, pair)):
        yield tr("{first} and {second} both judged {items} and disagreed on {count}.", **values)
    elif agreement.disagreement_count:
        yield tr("{first} and {second} both judged {items} independently and disagreed on {count}.", **values)
    else:
        yield tr("{first} and {second} both judged {items} independently, with no disagreement.", **values)
    yield from _describe_kappa(agreement)


def _describe_resolutions(decisions: Decisions) -> Iterator[str]:
    is_resolved = decisions.is_disputed & decisions.is_resolved
    if resolved_count := int(is_resolved.sum()):
        yield tr(
            "We resolved {conflicts} by comparing the judgements and recording a final decision.",
            conflicts=format_conflict_count(resolved_count),
        )
    if open_count := int(decisions.is_conflict.sum()):
        yield tr(
            "We have yet to resolve {conflicts}; until then, a record is kept if any reviewer kept it.",
            conflicts=format_conflict_count(open_count),
        )


def describe_reviewers(retrieval: RetrievalProject, stage: Stage) -> Iterator[str]:
    """Yield the methods' sentences on who judged at `stage` and how well they agreed. None without colleagues."""
    decisions = retrieval.collection.get_decisions(stage)
    format_count = format_record_count if stage == "screening" else format_report_count
    names = [f"{name} ({format_count(count)})" for name, count in _count_judgements(decisions) if count]
    if not (retrieval.collection.team.colleagues and names):
        return
    if stage == "screening":
        yield tr("The screening was done by {names}.", names=join_names(names))
    elif len(names) == 1:
        yield tr("Full texts were assessed by one reviewer, {name}.", name=names[0])
    else:
        yield tr("Full texts were assessed by {names}.", names=join_names(names))
    for agreement in compute_agreements(decisions):
        yield from _describe_pair(agreement, decisions, format_count(agreement.record_count))
    yield from _describe_resolutions(decisions)


def build_reviewer_table(collection: Collection) -> ResultTable:
    """Tabulate how many records each reviewer judged at each stage."""
    rows: list[list[TableEntry]] = [
        [counts[0][0], *(make_integer_entry(count) for _, count in counts)]
        for counts in zip(*(_count_judgements(collection.get_decisions(stage)) for stage in STAGES), strict=True)
    ]
    return ResultTable(tr("Reviewers"), [tr("Reviewer"), *get_stage_names().values()], rows)


def _make_kappa_entries(agreement: Agreement) -> list[TableEntry]:
    if (kappa := agreement.kappa) is None:
        return [""] * 3
    return [FormattedNumber(value, _format_kappa(value)) for value in (kappa.estimate, kappa.lower, kappa.upper)]


def build_agreement_table(collection: Collection) -> ResultTable:
    """Tabulate the agreement of each pair of reviewers at each stage."""
    rows: list[list[TableEntry]] = [
        [
            stage_name,
            agreement.first,
            agreement.second,
            make_integer_entry(agreement.record_count),
            make_integer_entry(agreement.disagreement_count),
            *_make_kappa_entries(agreement),
            make_percent_entry(agreement.positive_agreement),
        ]
        for stage, stage_name in get_stage_names().items()
        for agreement in compute_agreements(collection.get_decisions(stage))
    ]
    headers = [tr("Stage"), tr("First reviewer"), tr("Second reviewer"), tr("Judged by both"), tr("Disagreements")]
    headers += [tr("Cohen's κ"), tr("Lower bound"), tr("Upper bound"), tr("Positive agreement")]
    return ResultTable(tr("Agreement"), headers, rows)


def _iter_judgement_rows(
    retrieval: RetrievalProject, stage: Stage, record_index: int, reviewers: dict[str, ReviewerJudgements]
) -> Iterator[list[str]]:
    grade_names = get_grade_names(retrieval, stage)
    for name, reviewer in reviewers.items():
        if judgement := reviewer.get_judgement(record_index):
            yield [name, grade_names.get(judgement.grade, ""), judgement.reason, judgement.note]


def describe_judgements(retrieval: RetrievalProject, stage: Stage, record_index: int) -> list[str]:
    """Return each reviewer's grade and reason for one record on a line, and their note on the next."""
    reviewers = {reviewer.name: reviewer for reviewer in retrieval.collection.get_decisions(stage).reviewers}
    lines = []
    for name, grade, reason, note in _iter_judgement_rows(retrieval, stage, record_index, reviewers):
        lines.append(f"{name}: " + " · ".join(filter(None, (grade, reason))))
        lines += [f"    “{note}”"] if note else []
    return lines


def build_conflict_table(retrieval: RetrievalProject) -> ResultTable:
    """Tabulate every judgement and resolution of the records on which the reviewers disagree."""
    collection = retrieval.collection
    rows: list[list[TableEntry]] = []
    for stage, stage_name in get_stage_names().items():
        decisions = collection.get_decisions(stage)
        reviewers = {reviewer_decisions.name: reviewer_decisions for reviewer_decisions in decisions.reviewers} | {
            f"({tr('Resolution')})": decisions.resolutions
        }
        rows += (
            [stage_name, make_integer_entry(record_index + 1), collection.records[record_index].title, *cells]
            for record_index in decisions.queue.tolist()
            for cells in _iter_judgement_rows(retrieval, stage, record_index, reviewers)
        )
    headers = [tr("Stage"), tr("Record"), tr("Title"), tr("Reviewer"), tr("Judgement"), tr("Reason for exclusion")]
    return ResultTable(tr("Conflicts"), [*headers, tr("Note")], rows)
