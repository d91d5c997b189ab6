"""Each rule's docstring is its manual page, so its examples must be true."""

import re
import sys

import pytest

from tests.support import write
from tools.rules_page import reasons, silencer
from twindoc.lint.rules import RULES
from twindoc.text.characters import HAS_HAN

# A fix that drafts an entry cannot know its type or its words.
DRAFT = re.compile(r"(?<=\*\*y\*\*) \((?:Any\) - 【待翻译】|Tensor\) - 另一个加数。)")
SETTINGS = {
    "spacing/unwanted": '[style]\nspacing = "never"',
    "parity/untranslated": '[translations]\noriginal = "zh"',
}
LIBRARY = '''
def relu(x, inplace=False):
    """Keeps what is positive.

    >>> relu(-1)
    0
    """
'''


def page_of(example):
    """Writes the package, whose f has the lines that start with EN as its docstring."""
    lines = example.replace(r"\x08", "\x08").split("\n")
    docstring = "\n".join(line[3:] for line in lines if line.startswith("EN"))
    write("lib.py", f'{LIBRARY}\ndef f(x, mode="sum"):\n    """\n{docstring}\n"""\n')
    return "\n".join(line for line in lines if not line.startswith("EN"))


OFFLINE = [rule for rule in RULES.values() if rule.family != "review"]


def test_every_rule_says_why_it_matters_in_both_languages():
    assert reasons().keys() == RULES.keys()  # in tools/rules_why.toml
    assert [name for name, why in reasons().items() if not (why.en and HAS_HAN.search(why.zh))] == []


@pytest.mark.parametrize("rule", OFFLINE, ids=lambda rule: rule.name)
def test_the_wrong_example_is_reported_and_the_right_one_is_not(here, rule):
    write("twindoc.toml", SETTINGS.get(rule.name, ""))
    flags = ["--package", "lib"] if rule.needs_package or rule.family == "parity" else []
    named = re.search(r"`(relu_[a-z]+\.\w+)`", rule.summary.en + sys.modules[rule.check.__module__].__doc__)
    name = "relu_cn.md" if rule.markup == "markdown" else named[1] if named else "relu_cn.rst"
    assert rule.name not in here.lint(page_of(rule.right), *flags, name=name).rules

    encoding = "gb18030" if rule.name == "markup/encoding" else "utf-8"
    wrong = page_of(rule.wrong).encode(encoding)
    found = [
        each for each in here.lint(wrong, *flags, name=name).json["findings"] if each["rule"] == rule.name
    ]
    assert found
    comment = silencer(rule) + ("\n" if name.endswith(".po") else "\n\n")
    silenced = "\n\n".join(comment + block for block in page_of(rule.wrong).split("\n\n") if block)
    assert rule.name not in here.lint(silenced.encode(encoding), *flags, name=name).rules
    assert HAS_HAN.search(rule.summary.zh)
    assert any(finding["fix"] for finding in found) == rule.fixes
    if rule.fixes:
        fixed = here.fixed(wrong, "--unsafe-fixes", "--select", rule.name, *flags, name=name)
        assert DRAFT.sub("", fixed) == DRAFT.sub("", rule.right)
