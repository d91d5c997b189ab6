"""The placeholders of a catalogue's entry. The examples are entries of `relu_cn.po`."""

import re
from collections import Counter
from collections.abc import Iterator

from twindoc.document import Block, Kind
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.prose import PLACEHOLDER
from twindoc.lint.engine.rule import Fault, rule, whole
from twindoc.lint.rules.parity.quoting import only_in
from twindoc.project.messages import Text
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Line

_PLACEHOLDER = re.compile(PLACEHOLDER.pattern + r"|(?<![{\\])\{\w*(?:[.\[!:][^{}]*)?\}")
_NOT_FILLED_IN = re.compile(r"\bfuzzy\b|\bno-\S+-format")  # by an entry's flags
_REORDERED = Text(
    "the placeholders take their values in turn: keep their order, or name or number them",
    "占位符按顺序取值：请保持原有顺序，或者改用带名称或序号的写法",
)


@rule("parity/placeholder")
def placeholder(context: Context) -> Iterator[Fault]:
    """The translation of a program's message has the placeholders of its original. In any catalogue,
    it begins and ends with a newline only if the original does, or msgfmt refuses the file.

    程序消息的译文中，占位符应与原文相同。任何翻译文件中，译文首尾的换行符都应与原文一致，否则 msgfmt 会报错。

    Wrong::

        #, python-format
        msgid "Cannot open %(name)s."
        msgstr "无法打开 %(file)s。"

    Right::

        #, python-format
        msgid "Cannot open %(name)s."
        msgstr "无法打开 %(name)s。"
    """
    for block in context.document.all(Kind.OTHER):
        if end := block.options.get("newline"):
            message = Text(
                f"msgid and {block.name} must both {end} with \\n, or neither",
                f"msgid 和 {block.name} {'开头' if end == 'begin' else '结尾'}的 \\n 应一致",
            )
            yield whole(block.lines[0], message)
    if context.document.markup != "plain":  # nothing fills in the text of a page
        return
    for entry in context.document.all(Kind.FRAGMENT):
        other = entry.other_side
        if not other or not other.runs() or _NOT_FILLED_IN.search(entry.options["flags"]):
            continue
        ours, theirs = _placeholders(entry), _placeholders(other)
        extra, lacking = _counted(ours) - _counted(theirs), _counted(theirs) - _counted(ours)
        if (extra or lacking) and not any(HAS_HAN.search(run.masked) for run in other.runs()):
            place = next((each for each in ours if each.text in extra), entry.lines[0])
            yield whole(place, only_in(lacking, extra))
        elif _in_order(ours) != _in_order(theirs) and sorted(_in_order(ours)) == sorted(_in_order(theirs)):
            yield whole(ours[0], _REORDERED)
        elif (
            "-format" in entry.options["flags"]
            and _has_bare_percent(entry)
            and any("%%" in each.text for each in other.runs())
        ):
            yield whole(entry.lines[0], Text("write a percent sign as %%", "百分号应写作 %%"))


def _placeholders(side: Block) -> list[Line]:
    return [run.cut(*match.span()) for run in side.runs() for match in _PLACEHOLDER.finditer(run.masked)]


def _in_order(placeholders: list[Line]) -> list[str]:
    """The types of those that take their values in turn."""
    return [each.text[-1] for each in placeholders if re.fullmatch(r"%[^($]*", each.text)]


def _has_bare_percent(side: Block) -> bool:
    return any("%" in _PLACEHOLDER.sub("", line.text.replace("%%", "")) for line in side.lines)


def _counted(placeholders: list[Line]) -> Counter[str]:
    """A named one may come any number of times, and a numbered one in any order."""
    found = Counter(re.sub(r"\d\$", "", each.text) for each in placeholders)
    return Counter({each: 1 if re.match(r"%\(|\{\w", each) else found[each] for each in found})
