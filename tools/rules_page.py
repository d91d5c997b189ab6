"""The manual's list of rules, from their docstrings and rules_why.toml."""

from __future__ import annotations

import re
import textwrap
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from twindoc.lint.engine.checking import Checker
from twindoc.lint.engine.rule import Rule
from twindoc.lint.options import Choice
from twindoc.lint.rules import RULES
from twindoc.project.messages import Language, Text
from twindoc.project.tables import read_texts
from twindoc.readers.rst.syntax import heading
from twindoc.text.source import Source
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace

_SEVERITY = {"error": Text("Error.", "错误。"), "warning": Text("Warning.", "警告。")}
_NEEDS_PACKAGE = Text(" Needs the package.", "需要指定 package。")
_WHY = Text("Why it matters: ", "检查理由：")
_SILENCE = Text("To silence it: ``{}``", "关闭方法：``{}``")
# A comment covers the next block that is no comment, so these can be silenced only for a whole page.
_WHOLE_PAGE = ("markup/broken-directive", "markup/encoding", "markup/unused-suppression")
WHY_FILE = Path(__file__).with_name("rules_why.toml")
_FAMILIES = {
    "claims": "论断",
    "markup": "标记",
    "parity": "中英一致",
    "punctuation": "标点",
    "review": "审校",
    "signature": "签名",
    "spacing": "空格",
    "structure": "结构",
    "terms": "术语",
    "untranslated": "漏译",
}


def reasons() -> dict[str, Text]:
    """Why each rule matters, by its name."""
    return read_texts(WHY_FILE)


def silencer(rule: Rule) -> str:
    """The comment that switches the rule off, in the kind of file that its example is."""
    words = f"twindoc: {'ignore-file' if rule.name in _WHOLE_PAGE else 'ignore'} {rule.name}"
    if "msgid " in rule.wrong:
        return f"# {words}"
    return f"<!-- {words} -->" if rule.markup == "markdown" or ".md`" in rule.summary.en else f".. {words}"


def _message(workspace: Workspace, rule: Rule, language: Language) -> str:
    """What the rule says of its wrong example, for readers to search for; "" if it needs a package."""
    page = Source(Path("relu_cn.md" if rule.markup == "markdown" else "relu_cn.rst"), rule.wrong)
    violations = Checker(workspace, Choice(select=(rule.name,))).check(page).violations
    return violations[0].message.say(language) if violations else ""


def rules_as_rst(language: Language) -> str:
    workspace = Workspace(replace(Settings.find(), package=None))
    blocks, why = [], reasons()
    in_order = sorted(RULES.values(), key=lambda rule: rule.name)
    for family, rules in groupby(in_order, lambda rule: rule.family):
        # The English name stays, since settings and comments go by it.
        title = Text(family, f"{_FAMILIES[family]}（{family}）" if family in _FAMILIES else family)
        blocks.append(heading(title.say(language), ":"))
        for rule in rules:
            kind = _SEVERITY[rule.severity].then(_NEEDS_PACKAGE if rule.needs_package else Text("", ""))
            blocks.append(heading(rule.name, "."))
            for words in (kind.then(Text(" ", "")).then(rule.summary), _WHY.then(why[rule.name])):
                blocks.append(re.sub("`([^`]+)`", r"``\1``", words.say(language)))
            for caption, example in (
                (Text("Wrong", "有误"), rule.wrong),
                (Text("Message", "提示"), _message(workspace, rule, language)),
                (Text("Right", "正确"), rule.right),
            ):
                if example:
                    directive = f".. code-block:: text\n    :caption: {caption.say(language)}"
                    blocks += [directive, textwrap.indent(example, "    ")]
            blocks.append(_SILENCE.say(language).format(silencer(rule)))
    return "\n\n".join(blocks)
