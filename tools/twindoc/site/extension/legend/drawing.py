"""A legend as SVG."""

from collections.abc import Iterator, Sequence
from colorsys import hls_to_rgb
from html import escape
from pathlib import Path
from typing import NamedTuple

from docutils.utils import column_width

from twindoc.project.messages import Language, Text
from twindoc.site.extension.legend.facts import Cell, Facts, Index, Origin, Panel
from twindoc.site.extension.legend.grid import CELL, CODE_LETTER, LABEL_LETTER, WIDE, Grid

_MARGIN = 14
_BETWEEN = 24  # two tensors
_ARROW = 48
_TITLE = 22
_AXIS = 16  # the room for an axis's name
_BASELINE = CELL - 9
_HUE_RANGE = 0.86  # of the colour wheel, so that the last hue is unlike the first
_SATURATION = _LIGHTNESS = 0.78
_DISTINCT_HUES = 8  # with more, neighbours also differ in lightness
_ALTERNATING_LIGHTNESS = (0.84, 0.72)
# It has its own background, so it is legible even where the browser's colour scheme is not the page's.
_STYLE = Path(__file__).with_name("drawing.css").read_text("utf-8")

_Fills = dict[Index, list[str]]


class _Box(NamedTuple):
    width: int
    height: int
    content: str

    def at(self, x: int, y: int) -> str:
        return _moved(self.content, x, y)


def _moved(svg: str, x: int, y: int) -> str:
    return f'<g transform="translate({x} {y})">{svg}</g>'


def draw(facts: Facts, axes: Sequence[str], language: Language, title: str) -> str:
    """`axes` names the axes of the first input, and of any data with as many."""
    colours = _colours(facts)

    def box(panel: Panel, fills: _Fills) -> _Box:
        is_data = any(fills.values())
        names = axes if is_data and len(axes) == len(panel.shape) else ()
        return _tensor(panel, fills if is_data else None, names, language)

    inputs = _flow(
        box(panel, {index: [colour] for (owner, index), colour in colours.items() if owner == number})
        for number, panel in enumerate(facts.inputs)
    )
    outputs = _flow(
        box(panel, {index: [colours[each] for each in cell.origins] for index, cell in panel.cells.items()})
        for panel in facts.outputs
    )
    whole = _joined(inputs, outputs)
    width, height = whole.width + 2 * _MARGIN, whole.height + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" lang="{language}">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style>"
        f'<rect class="ground" width="{width}" height="{height}" rx="8"/>{whole.at(_MARGIN, _MARGIN)}</svg>\n'
    )


def _colours(facts: Facts) -> dict[Origin, str]:
    """Hue runs through the data in order, so that a run of cells is still a run when it has moved."""
    used = {number for panel in facts.outputs for cell in panel.cells.values() for number, _ in cell.origins}
    origins = [
        (number, index)
        for number in sorted(used)
        for index, cell in facts.inputs[number].cells.items()
        if cell.value is not None
    ]
    colours = {}
    for position, origin in enumerate(origins):
        lightness = _LIGHTNESS if len(origins) <= _DISTINCT_HUES else _ALTERNATING_LIGHTNESS[position % 2]
        channels = hls_to_rgb(_HUE_RANGE * position / len(origins), lightness, _SATURATION)
        colours[origin] = "#" + bytes(round(255 * channel) for channel in channels).hex()
    return colours


def _tensor(panel: Panel, fills: _Fills | None, names: Sequence[str], language: Language) -> _Box:
    grid = Grid(panel, names)
    names = names or [Text(f"axis {axis}", f"轴 {axis}").say(language) for axis in range(len(panel.shape))]
    parts = []
    for index, cell in panel.cells.items():
        x, y = grid.corner(index)
        if grid.starts_block(index):
            parts.append(f'<text class="label" x="{x + 1}" y="{y - 4}">{grid.block_label(index)}</text>')
        own_fills = None if fills is None else fills.get(index, [])
        parts.append(_moved(_cell(cell, own_fills, grid.cell_width), x, y))
    width, height = grid.size
    if not panel.cells:
        parts.append(f'<text y="{_BASELINE}">∅</text>')

    left = _AXIS * (len(grid.inner) == 2)
    notes = [f"{names[axis]} →" for axis in grid.inner[-1:]]
    if grid.outer:
        blocks = Text(", ", "、").say(language).join(names[axis] for axis in grid.outer)
        notes.insert(0, Text(f"blocks: {blocks}", f"分块：{blocks}").say(language))
    labels = [f'<text y="12"><tspan font-weight="bold">{escape(panel.name)}</tspan> {panel.shape}</text>']
    top = _TITLE
    for note in notes:
        labels.append(f'<text class="label" x="{left + 1}" y="{top + 10}">{escape(note)}</text>')
        width, top = max(width, LABEL_LETTER * column_width(note)), top + _AXIS
    if left:
        down = f"{names[grid.inner[0]]} →"
        start = top + grid.corner((0,) * len(panel.shape))[1] if panel.cells else top
        labels.append(f'<text class="label down" x="7" y="{start + 1}">{escape(down)}</text>')
        height = max(height, start - top + LABEL_LETTER * column_width(down))
    width = max(left + width, CODE_LETTER * column_width(f"{panel.name} {panel.shape}"))
    return _Box(width, top + height, "".join(labels) + _moved("".join(parts), left, top))


def _cell(cell: Cell, fills: list[str] | None, width: int) -> str:
    """With no `fills` at all, its tensor is not data; with none for this cell, the cell is new."""
    kind = "inactive" if cell.value is None else "plain" if fills is None else "filled" if fills else "new"
    inner = f'y="1" height="{CELL - 2}"'
    shapes = [f'<rect x="1" {inner} width="{width - 2}" rx="3"/>']
    if kind == "filled" and fills:
        stripe = (width - 2) / len(fills)
        corner = ' rx="3"' * (len(fills) == 1)
        shapes = [
            f'<rect x="{1 + n * stripe:.4g}" {inner} width="{stripe:.4g}" fill="{fill}"{corner}/>'
            for n, fill in enumerate(fills)
        ]
    if cell.value is not None:
        shapes.append(f'<text x="{width / 2:g}" y="{_BASELINE}">{escape(cell.value)}</text>')
    return f'<g class="cell {kind}">{"".join(shapes)}</g>'


def _flow(boxes: Iterator[_Box]) -> _Box:
    """Side by side, as words are in a paragraph."""
    x = y = width = height = 0
    parts = []
    for box in boxes:
        if x and x + box.width > WIDE:
            x, y = 0, height + _BETWEEN
        parts.append(box.at(x, y))
        width, height = max(width, x + box.width), max(height, y + box.height)
        x += box.width + _BETWEEN
    return _Box(width, height, "".join(parts))


def _joined(before: _Box, after: _Box) -> _Box:
    arrow = '<path class="arrow" transform="translate({} {}) rotate({})" d="M-11 0H11M4 -7l7 7-7 7"/>'
    if (width := before.width + _ARROW + after.width) <= WIDE:
        middle = (min(before.height, after.height) + _TITLE + _AXIS) // 2
        pointer = arrow.format(before.width + _ARROW // 2, middle, 0)
        content = before.at(0, 0) + pointer + after.at(before.width + _ARROW, 0)
        return _Box(width, max(before.height, after.height), content)
    pointer = arrow.format(min(before.width, after.width) // 2, before.height + _ARROW // 2, 90)
    content = before.at(0, 0) + pointer + after.at(0, before.height + _ARROW)
    return _Box(max(before.width, after.width), before.height + _ARROW + after.height, content)
