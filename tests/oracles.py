"""What parsers other than ours see in a file, leaving out its prose. A safe fix must not change it."""

import ast
import doctest
import json
import re
import warnings
from html.parser import HTMLParser

import nbformat
import polib
import pyromark

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
)
_DIRECTIVE = re.compile(r"\{[\w:-]+\}|eval_rst")
_ADDRESS = re.compile(r"https?://[-\w./#%=&~+]*[\w/]", re.ASCII)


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


def markdown(text):
    seen, opened, held = [], None, ""
    for event in pyromark.events(text, options=_OPTIONS):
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
            if kind == "Start" and isinstance(value, dict) and {"CodeBlock", "MetadataBlock"} & {*value}:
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
    )


def python(text):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(text)
    for node in ast.walk(tree):
        is_string = isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str)
        if is_string:
            examples = doctest.DocTestParser().get_examples(node.value.value)
            node.value.value = repr([(each.source, each.want) for each in examples])
    return ast.dump(tree)


ORACLES = {".md": markdown, ".ipynb": notebook, ".po": catalogue, ".py": python}
