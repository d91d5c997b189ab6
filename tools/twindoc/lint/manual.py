"""The manual's list of rules, from their docstrings."""

from __future__ import annotations

import re
import textwrap
from itertools import groupby

from twindoc.lint.rules import RULES
from twindoc.project.messages import Language, Text

_SEVERITY = {"error": Text("Error.", "错误。"), "warning": Text("Warning.", "警告。")}
_NEEDS_PACKAGE = Text(" Needs the package.", "需要指定 package。")


def rules_as_rst(language: Language) -> str:
    blocks = []
    for family, rules in groupby(
        sorted(RULES.values(), key=lambda rule: rule.name), lambda rule: rule.family
    ):
        blocks.append(f"{family}\n{':' * len(family)}")
        for rule in rules:
            kind = _SEVERITY[rule.severity].then(_NEEDS_PACKAGE if rule.needs_package else Text("", ""))
            summary = re.sub("`([^`]+)`", r"``\1``", rule.summary.say(language))
            blocks += [
                f"{rule.name}\n{'.' * len(rule.name)}",
                f"{kind.en} {summary}" if language == "en" else kind.zh + summary,
            ]
            for caption, example in (
                (Text("Wrong", "有误"), rule.wrong),
                (Text("Right", "正确"), rule.right),
            ):
                blocks += [
                    f".. code-block:: text\n    :caption: {caption.say(language)}",
                    textwrap.indent(example, "    "),
                ]
    return "\n\n".join(blocks)
