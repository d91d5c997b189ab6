"""The manual's list of rules, from their docstrings."""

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
from twindoc.readers.rst.syntax import heading
from twindoc.text.source import Source
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace

_SEVERITY = {"error": Text("Error.", "错误。"), "warning": Text("Warning.", "警告。")}
_NEEDS_PACKAGE = Text(" Needs the package.", "需要指定 package。")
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


def _message(workspace: Workspace, rule: Rule, language: Language) -> str:
    """What the rule says of its wrong example, for readers to search for; "" if it needs a package."""
    page = Source(Path("relu_cn.md" if rule.markup == "markdown" else "relu_cn.rst"), rule.wrong)
    violations = Checker(workspace, Choice(select=(rule.name,))).check(page).violations
    return violations[0].message.say(language) if violations else ""


def rules_as_rst(language: Language) -> str:
    workspace = Workspace(replace(Settings.find(), package=None))
    blocks = []
    in_order = sorted(RULES.values(), key=lambda rule: rule.name)
    for family, rules in groupby(in_order, lambda rule: rule.family):
        # The English name stays, since settings and comments go by it.
        title = Text(family, f"{_FAMILIES[family]}（{family}）" if family in _FAMILIES else family)
        blocks.append(heading(title.say(language), ":"))
        for rule in rules:
            kind = _SEVERITY[rule.severity].then(_NEEDS_PACKAGE if rule.needs_package else Text("", ""))
            summary = re.sub("`([^`]+)`", r"``\1``", rule.summary.say(language))
            blocks.append(heading(rule.name, "."))
            blocks.append(kind.then(Text(" ", "")).say(language) + summary)
            for caption, example in (
                (Text("Wrong", "有误"), rule.wrong),
                (Text("Message", "提示"), _message(workspace, rule, language)),
                (Text("Right", "正确"), rule.right),
            ):
                if example:
                    directive = f".. code-block:: text\n    :caption: {caption.say(language)}"
                    blocks += [directive, textwrap.indent(example, "    ")]
    return "\n\n".join(blocks)
