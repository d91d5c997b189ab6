"""Sphinx's configuration, for both languages. `twindoc build` sets `language`."""

import inspect
import sys
from pathlib import Path

from twindoc import __version__
from twindoc.lint.rules import RULES

sys.path.insert(0, str(Path(__file__).parent))
from tools.rules_page import WHY_FILE, rules_as_rst

project = "twindoc"
release = __version__
extensions = ["twindoc"]
html_theme = "twindoc"


def fill_in_rules(app, docname, source):
    if docname == "manual/rules":
        rules = rules_as_rst("zh" if app.config.language.startswith("zh") else "en")
        source[0] = source[0].replace(".. the rules, which conf.py fills in", rules)
        app.env.note_dependency(WHY_FILE)
        for rule in RULES.values():
            app.env.note_dependency(inspect.getfile(rule.check))


def setup(app):
    app.connect("source-read", fill_in_rules)
