"""Chinese that stands where its English should, in a project whose original is Chinese."""

from __future__ import annotations

from collections.abc import Iterator

from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule, whole
from twindoc.project.files import shown
from twindoc.project.messages import Text
from twindoc.text.characters import HAS_HAN


@rule("parity/untranslated", "warning", pages_only=True)
def untranslated(context: Context) -> Iterator[Fault]:
    """Where Chinese is the original, no Chinese sentence is left on an English page, or without English in
    a catalogue. The example is an entry of `relu_en.po`.

    原文是中文时，英文页面中不应留有中文句子，翻译文件中的条目也不应缺少英文。

    Wrong::

        msgid "打开文件。"
        msgstr ""

    Right::

        msgid "打开文件。"
        msgstr "Opens the file."
    """
    settings, path = context.workspace.settings, context.document.source.path.resolve()
    in_english_root = any(path.is_relative_to(english) for _, english in settings.roots)
    is_english = in_english_root or settings.marks.language_along(shown(path, settings.root)) == "en"
    for run, prose in context.chinese.items() if is_english and "zh" in settings.originals else ():
        if entry := context.document.fragment_at(run.start):
            is_left = entry.options["side"] == "msgstr" or not (entry.other_side and entry.other_side.runs())
        else:
            is_left = "。" in prose.text and HAS_HAN.search(prose.text) is not None
        if is_left:
            yield whole(run, Text("this has no English yet", "这里还没有译成英文"))
