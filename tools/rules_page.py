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
_SILENCE = Text("To silence it for one block: ``{}``", "要对某一段关闭这条规则：``{}``")
# Each family's name in Chinese, and why its rules matter.
_FAMILIES = {
    "claims": (
        "论断",
        Text(
            "Readers write code by what a page says of the library, so it must be true.",
            "读者会照着页面的说法写代码，所以这些说法必须与库的行为一致。",
        ),
    ),
    "markup": (
        "标记",
        Text(
            "Faulty markup shows as stray signs, a dead link or missing text, often with no warning.",
            "标记有误时，页面上会出现多余的符号、失效的链接或缺失的文字，而且往往没有警告。",
        ),
    ),
    "parity": (
        "中英一致",
        Text(
            "Where the languages disagree, the readers of one are misled and cannot tell.",
            "两种语言说法不一时，总有一方的读者被误导，却无从察觉。",
        ),
    ),
    "punctuation": (
        "标点",
        Text(
            "Half-width marks crowd Chinese text, and full-width ones break code that is copied.",
            "半角标点夹在中文里显得拥挤，全角标点混进代码则会让复制的代码出错。",
        ),
    ),
    "review": (
        "审校",
        Text(
            "A sentence may have every name and number right, and still mean something else.",
            "即使名称和数字都对，句子的意思也可能译错。",
        ),
    ),
    "signature": (
        "签名",
        Text(
            "A call that follows a wrong signature fails, or does something else.",
            "照着错误的签名调用，要么报错，要么得到意料之外的结果。",
        ),
    ),
    "spacing": (
        "空格",
        Text(
            "Even spacing lets the eye find names and numbers in Chinese text.",
            "空格统一，中文里的名称和数字才容易辨认。",
        ),
    ),
    "structure": (
        "结构",
        Text(
            "Readers, links and tools all expect each part of an API page in its usual place.",
            "读者、链接和工具都依赖 API 页面的固定结构来找到各个部分。",
        ),
    ),
    "terms": (
        "术语",
        Text(
            "Two words for one thing read as two things, and a search finds only one of them.",
            "同一事物有两种叫法，读者会当成两回事，搜索时也容易漏掉。",
        ),
    ),
    "untranslated": (
        "漏译",
        Text(
            "What is left in English is lost on the readers whom the translation is for.",
            "没有译出的内容，恰恰是需要译文的读者读不懂的。",
        ),
    ),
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
        chinese, why = _FAMILIES.get(family, ("", Text("", "")))
        title = Text(family, f"{chinese}（{family}）" if chinese else family)
        blocks += [heading(title.say(language), ":"), why.say(language)]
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
            comment = "<!-- twindoc: ignore {} -->" if rule.markup == "markdown" else ".. twindoc: ignore {}"
            blocks.append(_SILENCE.say(language).format(comment.format(rule.name)))
    return "\n\n".join(blocks)
