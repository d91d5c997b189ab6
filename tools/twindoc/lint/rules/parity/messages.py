"""The two sides of a catalogue's entry. The examples are entries of `relu_cn.po`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from twindoc.alignment.matching import ALIKE
from twindoc.alignment.passages import Passage, runs_of
from twindoc.document import Block, InlineKind, Kind, Run
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.prose import PLACEHOLDER
from twindoc.lint.engine.rule import Fault, rule, whole
from twindoc.lint.rules.parity.quoting import differs, only_in
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Line

_FIELD = re.compile(r"(?<![{\\])\{\w*(?:[.\[!:][^{}]*)?\}")
_LANGUAGE = re.compile(r"(?<=[/_.=-])(?:en|zh|cn)(?:[-_][a-z]{2,4})?\b", re.IGNORECASE)
_OBJECT_ROLES = {"class", "data", "exc", "func", "meth", "mod", "obj"}
_POINTING_ROLES = {*_OBJECT_ROLES, "attr", "doc", "download", "eq", "numref", "ref"}


def entries(context: Context) -> Iterator[tuple[Block, Block]]:
    """The Chinese side, then the other. A fuzzy entry is not used, and a copied one says nothing new."""
    for entry in context.document.all(Kind.FRAGMENT):
        other = entry.other_side
        if not other or "fuzzy" in entry.options["flags"].split():
            continue
        if entry.runs() and other.runs() and not any(HAS_HAN.search(run.masked) for run in other.runs()):
            yield entry, other


@rule("parity/placeholder")
def placeholder(context: Context) -> Iterator[Fault]:
    """A translation has the placeholders of its original.

    译文中的占位符应与原文相同。

    Wrong::

        #, python-format
        msgid "Cannot open %(name)s."
        msgstr "无法打开 %(file)s。"

    Right::

        #, python-format
        msgid "Cannot open %(name)s."
        msgstr "无法打开 %(name)s。"
    """
    for chinese, other in entries(context):
        flags = chinese.options["flags"].split()
        if any(flag.startswith("no-") for flag in flags):
            continue
        patterns = (
            [PLACEHOLDER, _FIELD]
            if "python-brace-format" in flags or context.document.markup == "plain"
            else [PLACEHOLDER]
        )
        ours, theirs = (_placeholders(side, patterns) for side in (chinese, other))
        if ours != theirs:
            yield whole(chinese.lines[0], only_in(theirs - ours, ours - theirs))


def _placeholders(side: Block, patterns: list[re.Pattern[str]]) -> Counter[str]:
    """A named one may come any number of times, and a numbered one in any order."""
    text = " ".join(run.masked for run in side.runs())
    found = [re.sub(r"\d\$", "", match[0]) for pattern in patterns for match in pattern.finditer(text)]
    named = {each for each in found if re.match(r"%\(|\{\w", each)}
    return Counter([*named, *(each for each in found if each not in named)])


@rule("parity/reference", "warning")
def reference(context: Context) -> Iterator[Fault]:
    """A translation's roles and links lead where those of its original do, or to their other language.
    On a page, only a role that names another object in place of the English one's is reported.

    译文中的角色和链接应与原文指向相同的目标，或该目标的另一种语言版本。在页面中，只报告把英文所指的对象换成了别的对象的角色。

    Wrong::

        msgid "See :ref:`install`."
        msgstr "参见 :ref:`安装`。"

    Right::

        msgid "See :ref:`install`."
        msgstr "参见 :ref:`install`。"
    """
    for chinese, other in entries(context):
        ours, theirs = _targets(chinese), _targets(other)
        lacking = [theirs[key] for key in theirs if key not in ours]
        extra = [ours[key] for key in ours if key not in theirs]
        if lacking or extra:
            yield whole(chinese.lines[0], only_in(lacking, extra))
    for passage in context.passages:
        if (
            passage.chinese
            and passage.chinese[0].section not in ("entry", "fuzzy")
            and passage.likeness >= ALIKE
        ):
            yield from _changed_roles(passage)


def _changed_roles(passage: Passage) -> Iterator[Fault]:
    """A page is freer than an entry. It may add or drop a link, and its labels and addresses are its own."""
    ours, theirs = (_objects(runs_of(side)) for side in (passage.chinese, passage.english))
    lacking = [
        role for name, role in theirs.items() if not any(name in unit.text for unit in passage.chinese)
    ]
    extra = [role for name, role in ours.items() if not any(name in unit.text for unit in passage.english)]
    if lacking and extra:
        message = only_in((role.text for role in lacking), (role.text for role in extra))
        yield differs(extra[0], message, passage.origin, lacking[0])


def _objects(runs: list[Run]) -> dict[str, Line]:
    """The roles that name an object, by the last part of its name, without a suffix such as `-en`."""
    return {
        run.content(inline).text.strip("~!()").rpartition(".")[2].partition("-")[0]: run.cut(
            inline.start, inline.end
        )
        for run in runs
        for inline in run.inlines
        if inline.role.removeprefix("py:") in _OBJECT_ROLES
    }


def _targets(side: Block) -> dict[str, str]:
    """By what must agree, each as it is written."""
    found = {}
    for run in side.runs():
        for inline in run.inlines:
            target = "".join(run.content(inline).text.split())
            if inline.role.removeprefix("py:") in _POINTING_ROLES:
                found[inline.role.removeprefix("py:") + target.lstrip("~.").lower()] = run.raw(inline)
            elif inline.kind in (InlineKind.LINK, InlineKind.IMAGE) and not inline.by_name:
                found[_LANGUAGE.sub("", target.partition("#")[0])] = target
    return found
