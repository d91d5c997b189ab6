"""What the readers need of their parsers. An override of a method that has moved would fail silently."""

import inspect
import re

import pytest
from docutils.parsers.rst import states as docutils_states
from docutils.parsers.rst.directives import tables
from docutils.statemachine import StringList
from hypothesis import given, settings
from hypothesis import strategies as st
from sphinx.ext.napoleon.docstring import GoogleDocstring

from twindoc.document import Trouble
from twindoc.readers import parse_text
from twindoc.readers.markdown.internals import block_tokens, inline_tokens
from twindoc.readers.python import napoleon
from twindoc.readers.rst.internals import (
    csv_table,
    directives,
    inlines,
    machines,
    origins,
    parser,
    problems,
    states,
)

OVERRIDES = [
    (machines._OnDemand, docutils_states.RSTStateMachine, ()),
    (machines.NestedMachine, docutils_states.NestedStateMachine, ()),
    (states._Noting, docutils_states.Body, ("_since", "_inline", "literal_block")),
    (origins.Lines, StringList, ()),
    (csv_table.CsvTable, tables.CSVTable, ()),
    (napoleon._Regular, GoogleDocstring, ("_fields",)),
    (napoleon._RegularGoogle, GoogleDocstring, ()),
]


@pytest.mark.parametrize(("ours", "theirs", "others"), OVERRIDES)
def test_each_overridden_method_is_still_there(ours, theirs, others):
    methods = {name for name, member in vars(ours).items() if inspect.isfunction(member)}
    methods.discard("__annotate_func__")  # which Python 3.14 gives any class that has annotations
    assert [name for name in methods - set(others) if not hasattr(theirs, name)] == []


def test_docutils_has_the_other_hooks():
    inliner = docutils_states.Inliner()
    assert callable(docutils_states.Text.literal_block) and callable(inliner.interpreted)
    assert hasattr(inliner, "implicit_dispatch") and {"*", "**", "`", "``"} <= inliner.dispatch.keys()
    assert {"nested_sm", "nested_sm_cache"} <= vars(docutils_states.RSTState).keys()


@pytest.mark.parametrize("name", [*directives._DOCUTILS, "note"])
def test_docutils_lists_its_own_directives(name):
    assert directives.directive_class(name).__module__.startswith("docutils.")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("A title\n=====\n", Trouble.SHORT_UNDERLINE),
        ("=====\nA title\n=====\n", Trouble.SHORT_OVERLINE),
        (".. note:: a\nb\n", Trouble.NO_BLANK_LINE),
        ("- a\nb\n", Trouble.UNINDENTED),
        (".. note::\n", Trouble.EMPTY_NOTE),
        (".. container::\n", Trouble.EMPTY_DIRECTIVE),
        ("a_\n", Trouble.UNDEFINED_NAME),
        ("[#]_\n", Trouble.UNDEFINED_FOOTNOTE),
        ("*a\n", Trouble.BROKEN_INLINE),
    ],
)
def test_each_complaint_is_known_by_its_words(text, code):
    assert code in [problem.code for problem in parse_text(text, "rst").problems]


def test_each_piece_of_advice_answers_some_complaint(monkeypatch):
    complaints = []
    look_up = problems._look_up
    monkeypatch.setattr(
        problems, "_look_up", lambda text, table: look_up(complaints.append(text) or text, table)
    )
    for text in [
        "a\nb\n  c\n",
        "+---+\n| a  |\n+---+\n",
        "a\n\n  Title\n  =====\n",
        "A\n=\n\nB\n-\n\nC\n=\n\nD\n~\n",
        "=====\nTitle\n",
        "-----\n\na\n",
        "a::\n\nb\n",
        ".. _a: b\n.. _a: c\n",
        ".. container::\n",
        ".. math::\n   :odd: 1\n",
        ".. code:: a b\n",
        ".. image::\n",
        ".. image:: a\n\n   b\n",
        ".. _a\n",
        '.. csv-table::\n\n   "a"b\n',
        "a__\n",
    ]:
        parse_text(text, "rst")
    assert [each for each in problems._ADVICE if not re.search(each, "\n".join(complaints))] == []


def test_markdown_it_tells_where_inline_markup_stands():
    tokens = inline_tokens("a *b* `c` [d](e)", {})
    assert [(token.type, token.meta) for token in tokens if token.meta] == [
        ("em_open", {"at": 2}),
        ("em_close", {"at": 4}),
        ("code_inline", {"span": (6, 9)}),
        ("link_open", {"span": (10, 16)}),
    ]


def test_markdown_it_takes_our_block_rule_and_notes_definitions():
    env = {}
    box, definition = block_tokens("!!! note\n\n    a\n\n[b]: c\n", env)
    assert (box.type, box.info, box.map, box.content) == ("box", "note", [0, 3], "\na\n")
    assert definition.type == "definition" and "B" in env["references"]


PIECES = [
    *"*`|_:\\-#[]<>.=+ 1a甲，",
    "**",
    "``",
    "::",
    ":ref:",
    "__",
    "[1]_",
    "_`",
    ".. ",
    ">>> ",
    "http://a.b",
]


def reading(text):
    page = parse_text(text, "rst")
    runs = [(run.text, list(run.offsets), run.masked, run.inlines) for run in page.runs]
    return [block.kind for block in page.blocks], runs, [problem.code for problem in page.problems]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join))
def test_one_line_reads_as_it_does_in_a_page(line):
    """With a second line, it goes through the state machine."""
    assert reading(line) == reading(f"{line}\n")


def test_the_stand_ins_are_what_the_inliner_makes():
    parsed = inlines.InlineParser(parser._settings()).read(r"*a* **b** ``c\d`` :e:`f` g\*")
    assert (parsed.text, parsed.linking) == (r"a b c\d f g*", ())
    assert [inline.role or inline.kind.name for inline in parsed.inlines] == [
        "EMPHASIS",
        "STRONG",
        "LITERAL",
        "e",
    ]
