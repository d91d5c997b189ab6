"""A legend's caption and alt text. Both come from the facts that the picture is drawn from."""

from docutils import nodes

from twindoc.project.messages import Language, Text
from twindoc.site.extension.legend.facts import Facts, Panel

_MOST_VALUES = 32  # in the alt text, of one tensor
_CODE = "\0"  # around a piece of code
_MOVED = Text(
    "Each output cell has the colour of the input cell that it came from.", "输出元素与其来源的输入元素同色。"
)
_COMPUTED = Text(
    "Each output cell has the colours of the input cells that it is computed from.",
    "输出元素的颜色表示它由哪些输入元素计算得到。",
)
_NEW = Text("Dashed cells are new.", "虚线格是新增的元素。")
_INACTIVE = Text("Blank cells are inactive sites.", "空白格表示非活跃点。")


def _listed(panels: list[Panel], language: Language) -> str:
    pattern = Text("{name} of shape {shape}", "形状为 {shape} 的 {name}").say(language)
    *first, last = (
        pattern.format(name=f"{_CODE}{panel.name}{_CODE}", shape=f"{_CODE}{panel.shape}{_CODE}")
        for panel in panels
    )
    comma, conjunction = (", ", " and ") if language == "en" else ("、", " 和")
    return f"{comma.join(first)}{conjunction}{last}" if first else last


def _sentences(facts: Facts, language: Language) -> str:
    pattern = Text("{call} takes {inputs} and gives {outputs}.", "{call} 的输入是{inputs}，输出是{outputs}。")
    opening = pattern.say(language).format(
        call=f"{_CODE}{facts.call}{_CODE}",
        inputs=_listed(facts.inputs, language),
        outputs=_listed(facts.outputs, language),
    )
    cells = [cell for panel in facts.outputs if panel.is_traced for cell in panel.cells.values()]
    is_moved = all(
        facts.inputs[number].cells[index].value == cell.value
        for cell in cells
        for number, index in cell.origins
    )
    keys = {
        _MOVED if is_moved else _COMPUTED: bool(cells),
        _NEW: any(cell.value is not None and not cell.origins for cell in cells),
        _INACTIVE: any(
            cell.value is None for panel in (*facts.inputs, *facts.outputs) for cell in panel.cells.values()
        ),
    }
    said = [opening, *(key.say(language) for key, applies in keys.items() if applies)]
    return (" " if language == "en" else "").join(said)


def caption(facts: Facts, language: Language) -> nodes.caption:
    pieces = _sentences(facts, language).split(_CODE)
    children = (
        nodes.literal(text=text) if n % 2 else nodes.Text(text) for n, text in enumerate(pieces) if text
    )
    return nodes.caption("", "", *children)


def alt_text(facts: Facts, language: Language) -> str:
    """For readers who do not see the picture: its values, in order."""
    pattern = Text("{name}, of shape {shape}: {values}", "{name}，形状为 {shape}：{values}").say(language)
    panels = (
        pattern.format(name=panel.name, shape=panel.shape, values=_values(panel))
        for panel in (*facts.inputs, *facts.outputs)
    )
    whole = Text("Diagram of {}. {}.", "{} 的示意图。{}。").say(language)
    return whole.format(facts.call, Text("; ", "；").say(language).join(panels))


def _values(panel: Panel) -> str:
    values = [cell.value or "·" for cell in panel.cells.values()]
    return " ".join(values[:_MOST_VALUES]) + (" …" if values[_MOST_VALUES:] else "")
