"""The PRISMA 2020 flow diagram. Both axes are in lines of text, and y runs downwards from 0."""

import math
import unicodedata
from collections.abc import Sequence
from itertools import pairwise, zip_longest

import numpy as np

from core.common.messages import format_excerpt, tr
from core.plotting.description import Arrow, DiagramBox, Figure, Mark, Panel, Scale
from core.reporting.retrieval.prisma import FlowCount, FlowDiagram, FlowStep, build_flow_diagram
from core.retrieval.screening.prisma import PrismaFlow

type _Range = tuple[float, float]

_MAX_BREAKDOWN_LINES = 40  # More would not fit a page, and are summed as "Others".
_MAX_NAME_LENGTH = 80
_STAGE_WIDTH, _COLUMN_GAP, _ARROW_LENGTH, _PADDING = 1.7, 0.8, 1.4, 1.0
_BOX_WIDTHS = {2: 17.0, 3: 14.0, 4: 13.0, 5: 12.0}  # by boxes in a row; narrower ones keep the text legible on a page
_PREVIOUS_WIDTH_RATIO = 0.75  # That column has no breakdown.
_CHARACTERS_PER_UNIT = 2.1  # half-width characters per line height, allowing for the ragged ends of wrapped lines
_MIN_STAGE_HEIGHT = 6.5  # fits the rotated label "Identification"


def _format_box(box: Sequence[FlowCount]) -> str:
    lines = []
    for flow_count in box:
        breakdown = list(flow_count.breakdown)
        if len(breakdown) > _MAX_BREAKDOWN_LINES:
            breakdown[_MAX_BREAKDOWN_LINES:] = [
                (tr("Others"), sum(count for _, count in breakdown[_MAX_BREAKDOWN_LINES:]))
            ]
        lines.append(f"{flow_count.name} (n = {flow_count.count:,})" + (":" if breakdown else ""))
        lines += [f"• {format_excerpt(name, _MAX_NAME_LENGTH)} (n = {count:,})" for name, count in breakdown]
    return "\n".join(lines)


def _estimate_height(text: str, width: float) -> float:
    """Estimate the height of a box of `width` that holds `text`. The layout shrinks the font if it is too low."""
    lengths = (sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in line) for line in text.split("\n"))
    return sum(math.ceil(length / (_CHARACTERS_PER_UNIT * (width - 1))) for length in lengths) + _PADDING


def _get_centre(extent: _Range) -> float:
    return sum(extent) / 2


def _build_box(box: Sequence[FlowCount], x_range: _Range, y_range: _Range) -> DiagramBox:
    return DiagramBox(x_range, y_range, _format_box(box), is_left_aligned=True)


def _build_elbow(source: DiagramBox, target: DiagramBox) -> list[Mark]:
    """Connect the bottom of `source` to the nearer side of `target`."""
    x, y = _get_centre(source.x), _get_centre(target.y)
    end_x = target.x[0] if x < target.x[0] else target.x[1]
    return [Arrow((x, source.y[0]), (x, y), has_head=False), Arrow((x, y), (end_x, y))]


def _connect_downwards(boxes: Sequence[DiagramBox]) -> list[Mark]:
    return [
        Arrow((_get_centre(upper.x), upper.y[0]), (_get_centre(lower.x), lower.y[1]))
        for upper, lower in pairwise(boxes)
    ]


def _layout_column(
    steps: Sequence[FlowStep], left: float, width: float, y_ranges: Sequence[_Range]
) -> tuple[list[DiagramBox], list[Mark]]:
    """Return the main boxes of a column, and its side boxes with their arrows."""
    main_x, side_x = (left, left + width), (left + width + _ARROW_LENGTH, left + 2 * width + _ARROW_LENGTH)
    main_boxes, side_marks = [], list[Mark]()
    for step, y_range in zip(steps, y_ranges, strict=False):
        if step.main_box:
            main_boxes.append(_build_box(step.main_box, main_x, y_range))
        if step.side_box:
            y = _get_centre(y_range)
            side_marks += [_build_box(step.side_box, side_x, y_range), Arrow((main_x[1], y), (side_x[0], y))]
    return main_boxes, side_marks


def _compute_row_ranges(diagram: FlowDiagram, width: float) -> list[_Range]:
    """Return the (bottom, top) of each row below the headings, which is as tall as its tallest box."""
    step_rows = zip_longest(*(steps for _, steps in diagram.columns), fillvalue=FlowStep())
    rows = [[box for step in steps for box in (step.main_box, step.side_box)] for steps in step_rows]
    rows += [[box] for box in diagram.included_boxes]
    heights = [max(_estimate_height(_format_box(box), width) for box in row) for row in rows]
    previous_height = _estimate_height(_format_box(diagram.previous_box), _PREVIOUS_WIDTH_RATIO * width)
    heights[0] = max(heights[0], previous_height, _MIN_STAGE_HEIGHT)
    if len(diagram.included_boxes) == 1:
        heights[-1] = max(heights[-1], 0.7 * _MIN_STAGE_HEIGHT)
    bottoms = -np.cumsum(np.add(heights, _ARROW_LENGTH)) + _ARROW_LENGTH
    return [(bottom, bottom + height) for bottom, height in zip(bottoms.tolist(), heights, strict=True)]


def _build_stage_labels(y_ranges: Sequence[_Range]) -> list[Mark]:
    stages = [(tr("Identification"), y_ranges[:1]), (tr("Screening"), y_ranges[1:4]), (tr("Included"), y_ranges[4:])]
    return [
        DiagramBox((0, _STAGE_WIDTH), (ranges[-1][0], ranges[0][1]), name, "accent", is_shaded=True, is_vertical=True)
        for name, ranges in stages
        if ranges
    ]


def build_prisma_figure(flow: PrismaFlow) -> Figure:
    """Build the diagram in the form of the PRISMA 2020 template that fits `flow`."""
    diagram = build_flow_diagram(flow)
    width = _BOX_WIDTHS[2 * len(diagram.columns) + bool(diagram.previous_box)]
    y_ranges, left = _compute_row_ranges(diagram, width), _STAGE_WIDTH + _COLUMN_GAP
    heading_y = _COLUMN_GAP, _COLUMN_GAP + 1 + _PADDING
    marks, source_boxes = _build_stage_labels(y_ranges), []
    if diagram.previous_box:
        x_range = left, left + _PREVIOUS_WIDTH_RATIO * width
        previous_box = _build_box(diagram.previous_box, x_range, y_ranges[0])
        marks += [DiagramBox(x_range, heading_y, tr("Previous studies"), "muted", is_shaded=True), previous_box]
        source_boxes.append((previous_box, -1))
        left = x_range[1] + _COLUMN_GAP
    included_boxes = [
        _build_box(box, (left, left + width), y_range)
        for box, y_range in zip(diagram.included_boxes, y_ranges[4:], strict=True)
    ]
    for column_index, (heading, steps) in enumerate(diagram.columns):
        main_boxes, side_marks = _layout_column(steps, left, width, y_ranges)
        if column_index:
            source_boxes.append((main_boxes[-1], 0))
        else:
            main_boxes += included_boxes
        right = left + 2 * width + _ARROW_LENGTH
        marks.append(DiagramBox((left, right), heading_y, heading, "muted" if column_index else "accent", True))
        marks += [*main_boxes, *side_marks, *_connect_downwards(main_boxes)]
        left = right + _COLUMN_GAP
    for box, target_index in source_boxes if included_boxes else ():
        marks += _build_elbow(box, included_boxes[target_index])
    x_scale = Scale((-0.2, left - _COLUMN_GAP + 0.2), ticks=())
    y_scale = Scale((y_ranges[-1][0] - 0.2, heading_y[1] + 0.2), ticks=())
    return Figure([Panel(x_scale, y_scale, marks)], aspect=float(np.ptp(y_scale.range) / np.ptp(x_scale.range)))
