"""What parsers other than ours see in a file, leaving out its prose. A safe fix must not change it."""

import ast
import doctest
import json
import re
import shutil
import subprocess
import warnings
from collections import Counter
from html.parser import HTMLParser
from itertools import takewhile

import nbformat
import polib
import pyromark
from markdown import Markdown

from tools.ecosystem.plain_docutils import seen_by_docutils

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_MATH
)
# pyromark's own option would take any two rules of a page for the ends of front matter.
_FRONT_MATTER = re.compile(r"\ufeff?---\r?\n.*?^---", re.MULTILINE | re.DOTALL)
_DIRECTIVE = re.compile(r"\{[\w:-]+\}|eval_rst")
_ADDRESS = re.compile(r"https?://[-\w./#%=&~+]*[\w/]", re.ASCII)
_AUTOLINK = re.compile(r"https?://[^\s<]+")  # as GitHub finds them, before it trims their marks
_BOX = re.compile(r"^( *)(?:!!!|\?\?\?\+?|===) .*\n(?P<body>(?:\1(?:    |\t).*\n|[ \r]*\n)+)", re.MULTILINE)
_EXTENSIONS = ["abbr", "admonition", "attr_list", "fenced_code", "footnotes", "tables"]


class _Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.seen, self._in_code = [], False
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.seen.append((tag, attributes))
        self._in_code |= tag in ("code", "pre", "script", "style")

    def handle_endtag(self, tag):
        self.seen.append(tag)
        self._in_code &= tag not in ("code", "pre", "script", "style")

    def handle_data(self, data):
        self.seen += [data] if self._in_code else _ADDRESS.findall(data)

    def handle_comment(self, data):
        self.seen.append(data)


def _without_boxes(text):
    """To CommonMark, what is indented under an admonition or a tab of MkDocs is code."""
    text, count = text + "\n", 1  # a file may end within a box
    while count:
        text, count = _BOX.subn(lambda box: "\n" + re.sub("(?m)^(?:    |\t)", "", box["body"]) + "\n", text)
    return text


def markdown(text):
    front = match[0] if (match := _FRONT_MATTER.match(text)) else ""
    seen, opened, held, text = [front], None, "", text.removeprefix(front)
    for event in pyromark.events(_without_boxes(text), options=_OPTIONS):
        kind, value = next(iter(event.items())) if isinstance(event, dict) else (event, None)
        if kind == "Html" or (kind == "Text" and opened):
            held += value
        elif kind == "Text":
            seen += _ADDRESS.findall(value)
        elif kind == "End" and value == "HtmlBlock":
            seen, held = seen + _Tags(held).seen, ""
        elif kind == "End" and opened:
            # To CommonMark a MyST directive is code, but it may hold prose.
            seen += [markdown(held) if _DIRECTIVE.search(str(opened)) else held]
            opened, held = None, ""
        else:
            seen.append(event)
            if kind == "Start" and isinstance(value, dict) and "CodeBlock" in value:
                opened = value
    return seen


def notebook(text):
    cells = nbformat.reads(text, nbformat.NO_CONVERT).cells
    whole = json.loads(text)
    for cell, written in zip(cells, whole["cells"], strict=True):
        if cell.cell_type == "markdown":
            written["source"] = markdown(cell.source)
    return whole, text.count("\n"), text.isascii()


def catalogue(text):
    entries = polib.pofile(text)
    return (
        entries.metadata,
        text.count("\n"),
        [
            (each.msgctxt, each.msgid, each.flags, each.occurrences, each.obsolete and each.msgstr)
            for each in entries
        ],
        [re.findall(r"``.+?``|%\(\w+\)s|%[sd]|\{\w*\}", each.msgstr.replace(" ", "")) for each in entries],
        [_ADDRESS.findall(each.msgstr) for each in entries],
        [_as_program(each.msgstr) for each in entries if "\n" in each.msgid or "#" in each.msgid],
    )


def _as_program(text):
    """The tree of an entry that holds Python, with or without prompts."""
    try:
        examples = [each.source for each in doctest.DocTestParser().get_examples(text)]
        return [ast.dump(_tree(code)) for code in examples or [text]] if re.search("[=(]", text) else None
    except (SyntaxError, ValueError):
        return None


def _tree(code):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(code)


def python(text):
    tree = _tree(text)
    for node in ast.walk(tree):
        is_string = isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str)
        if is_string:
            node.value.value = repr(_examples(node.value.value))
    return ast.dump(tree)


def _examples(docstring):
    try:
        return [(each.source, each.want) for each in doctest.DocTestParser().get_examples(docstring)]
    except ValueError:  # doctest refuses its indentation
        return re.findall(">>> .*", docstring)


def autolinks(text):
    """The bare addresses that GitHub links whole, with no Chinese run into them."""
    words, is_prose = [], True
    for event in pyromark.events(text, options=_OPTIONS):
        is_text = isinstance(event, dict) and "Text" in event
        if not is_text:
            is_prose = not re.match(r"\{'Start': \{'(?:Link|CodeBlock|Image)", str(event))
        words.append(event["Text"] if is_text and is_prose else " ")
    links = (link.rstrip("?!.,:;*_~") for link in _AUTOLINK.findall("".join(words)))
    return Counter(link for link in links if link.isascii() and link.count("(") == link.count(")"))


def attributes(text):
    """The ids, classes and abbreviations of MkDocs' parser."""
    if "{" not in text and "*[" not in text:
        return Counter()
    parser = Markdown(extensions=_EXTENSIONS)
    given = re.findall(r' (?:id|class|target|width)="[^"]*"', parser.convert(text))
    return Counter([*given, *parser.treeprocessors["abbr"].abbrs])


def compiles(text):
    if not shutil.which("msgfmt"):
        return Counter()
    done = subprocess.run(["msgfmt", "-c", "-o", "-", "-"], input=text.encode(), capture_output=True)
    return Counter(["msgfmt -c passes"] * (done.returncode == 0))


# What these see must stay the same.
ORACLES = {".md": markdown, ".ipynb": notebook, ".po": catalogue, ".py": python}
# These may see more afterwards, as when a fix brings broken markup to life, but must lose nothing.
_COUNTERS = {".md": (autolinks, attributes), ".rst": (seen_by_docutils,), ".po": (compiles,)}


def harm(suffix, before, after):
    """What the other parsers read differently after a fix."""
    found = [f"lost {each}" for count in _COUNTERS.get(suffix, ()) for each in count(before) - count(after)]
    if suffix in ORACLES:
        found += _difference(_seen(ORACLES[suffix], before), _seen(ORACLES[suffix], after))
    return found


def _seen(oracle, text):
    try:
        return oracle(text)
    except OSError as error:  # polib refuses some comments that gettext takes
        return str(error)


def _difference(old, new):
    if old == new:
        return []
    if isinstance(old, list | tuple) and isinstance(new, list | tuple):
        for first, second in zip(old, new, strict=False):
            if first != second:
                return _difference(first, second)
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(str(old), str(new), strict=False))
    start = max(0, len(list(shared)) - 40)
    return [f"{str(old)[start:]!r:.100} became {str(new)[start:]!r:.100}"]
