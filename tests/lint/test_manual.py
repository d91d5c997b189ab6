"""Each rule's docstring is its manual page, so its examples must be true."""

import pytest

from tests.support import write
from twindoc.lint.rules import RULES
from twindoc.pages.prose import HAS_HAN

LIBRARY = '''
def relu(x, inplace=False):
    """Keeps what is positive.

    >>> relu(-1)
    0
    """
'''


@pytest.mark.parametrize("rule", RULES.values(), ids=lambda rule: rule.name)
def test_the_wrong_example_is_reported_and_the_right_one_is_not(here, rule):
    write("lib.py", LIBRARY)
    write("twindoc.toml", '[style]\nspacing = "never"' if rule.name == "spacing/unwanted" else "")
    flags = ["--package", "lib"] if rule.needs_package else []
    wrong = rule.wrong.encode("gb18030" if rule.name == "markup/encoding" else "utf-8")

    assert rule.name not in here.lint(rule.right, *flags).rules
    found = [each for each in here.lint(wrong, *flags).json["findings"] if each["rule"] == rule.name]
    assert found
    assert HAS_HAN.search(rule.summary.zh)
    if all(finding["fix"] for finding in found):
        assert here.fixed(wrong, "--unsafe-fixes", "--select", rule.name, *flags) == rule.right
