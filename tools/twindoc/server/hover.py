"""What hovering shows: the reason for a finding, and the English of a Chinese text."""

from __future__ import annotations

import re
from collections.abc import Sequence

from lsprotocol import types

from twindoc.alignment.matching import ALIKE
from twindoc.alignment.passages import runs_of
from twindoc.document import Document, Run
from twindoc.lint.engine.rule import Rule
from twindoc.project.messages import Language, Text
from twindoc.server.linted import Linted
from twindoc.text.source import Span
from twindoc.workspace.workspace import Workspace

_ENGLISH = Text("English", "英文")
_GUESS = Text("English, going by its place alone", "英文（仅按位置推测）")


def hover(linted: Linted, params: types.HoverParams) -> types.Hover | None:
    offset, language = linted.buffer.offset(params.text_document.uri, params.position), linted.language
    rules = dict.fromkeys(each.rule for each in linted.violations_in(Span(offset, offset)))
    pieces = [_about(rule, language) for rule in rules]
    for document in linted.documents:
        run = next((each for each in document.runs if each.start <= offset <= each.offsets[-1]), None)
        if run and linted.project and (found := _english(linted.project.workspace, document, run)):
            title, texts = found
            pieces.append(f"**{title.say(language)}**\n\n{_quoted(_joined(texts))}")
    content = types.MarkupContent(types.MarkupKind.Markdown, "\n\n---\n\n".join(pieces))
    return types.Hover(content) if pieces else None


def _about(rule: Rule, language: Language) -> str:
    wrong, right = Text("Wrong:", "错误示例：").say(language), Text("Right:", "正确示例：").say(language)
    heading = f"**{rule.name}**\n\n{rule.summary.say(language)}"
    return "\n\n".join([heading, wrong, _quoted(rule.wrong), right, _quoted(rule.right)])


def _joined(runs: Sequence[Run]) -> str:
    return "\n\n".join(run.text for run in runs)


def _quoted(text: str) -> str:
    """In a fence, so that nothing in it is taken for Markdown."""
    fence = "`" * max([2, *map(len, re.findall("`+", text))]) + "`"
    return f"{fence}text\n{text.rstrip()}\n{fence}"


def _english(workspace: Workspace, document: Document, run: Run) -> tuple[Text, list[Run]] | None:
    passages = [each for each in workspace.passages(document) if run in runs_of(each.chinese)]
    runs = list(dict.fromkeys(runs_of(unit for each in passages for unit in each.english)))
    return (_ENGLISH if passages[0].likeness >= ALIKE else _GUESS, runs) if runs else None
