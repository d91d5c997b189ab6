"""What hovering shows: the reason for a finding, and the English of a Chinese text."""

from collections.abc import Iterator

from lsprotocol import types

from twindoc.alignment.matching import ALIKE
from twindoc.alignment.passages import runs_of
from twindoc.project import markdown
from twindoc.project.messages import Text
from twindoc.server.linted import Linted
from twindoc.text.source import Span

_ENGLISH = Text("English", "英文")
_GUESS = Text("English, going by its place alone", "英文（仅按位置推测）")
_WRONG, _RIGHT = Text("Wrong:", "错误示例："), Text("Right:", "正确示例：")


def hover(linted: Linted, params: types.HoverParams, client: types.ClientCapabilities) -> types.Hover | None:
    # The client lists its formats, the best first. One that lists none may not know Markdown.
    support = client.text_document.hover if client.text_document else None
    formats = (support and support.content_format) or [types.MarkupKind.PlainText]
    is_markdown = formats[0] == types.MarkupKind.Markdown
    bold = "**{}**".format if is_markdown else str
    quoted = markdown.block if is_markdown else str
    offset, language = linted.buffer.offset(params.text_document.uri, params.position), linted.language
    pieces = []
    for rule in dict.fromkeys(each.rule for each in linted.violations_in(Span(offset, offset))):
        wrong = [_WRONG.say(language), quoted(rule.wrong.rstrip())]
        right = [_RIGHT.say(language), quoted(rule.right.rstrip())]
        pieces.append([bold(rule.name), rule.summary.say(language), *wrong, *right])
    for title, english in _english_at(linted, offset):
        pieces.append([bold(title.say(language)), quoted(english)])
    text = "\n\n---\n\n".join(map("\n\n".join, pieces))
    return types.Hover(types.MarkupContent(formats[0], text)) if pieces else None


def _english_at(linted: Linted, offset: int) -> Iterator[tuple[Text, str]]:
    for document in linted.documents:
        run = next((each for each in document.runs if each.start <= offset <= each.offsets[-1]), None)
        if not run or not linted.project:
            continue
        passages = [
            each for each in linted.project.workspace.passages(document) if run in runs_of(each.chinese)
        ]
        if runs := dict.fromkeys(runs_of(unit for each in passages for unit in each.english)):
            title = _ENGLISH if passages[0].likeness >= ALIKE else _GUESS
            yield title, "\n\n".join(each.text for each in runs)
