"""Work that docutils and Sphinx repeat for every page, done once for each build. The pages are the same.

These replace parts of both, so they are for a process that does nothing else.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from docutils import nodes, utils
from docutils.parsers.rst import states
from sphinx.addnodes import highlightlang
from sphinx.builders import html
from sphinx.transforms.post_transforms import code
from sphinx.util import docutils as sphinx_docutils
from sphinx.util.nodes import NodeMatcher

from twindoc.readers.rst.internals.machines import StatesOnDemand

_MAKE_SETTINGS: Any = getattr(sphinx_docutils, "_get_settings", None)  # since Sphinx 9
_STOCK_FINDALL = nodes.Node.findall


def take_shortcuts(builder: Any) -> None:
    for machine in (states.RSTStateMachine, states.NestedStateMachine):
        machine.add_states = lambda self, kinds: setattr(self, "states", StatesOnDemand(self, kinds))  # type: ignore
    nodes.Node.findall = _findall  # type: ignore
    nodes.Text.astext = lambda self: nodes.unescape(self) if "\0" in self else str(self)  # type: ignore
    vars(utils)["get_stylesheet_list"] = lambda _settings: []  # docutils' own, which Sphinx does not link
    vars(sphinx_docutils)["_get_settings"] = partial(_own_settings, _reusing(_MAKE_SETTINGS))
    code.HighlightLanguageTransform.apply = _set_languages  # type: ignore
    highlighter = builder.highlighter
    highlighter.get_formatter = _reusing(partial(type(highlighter).get_formatter, highlighter))
    vars(html)["_file_checksum"] = cache(html._assets._file_checksum)  # it resolves each script's path
    if checksums := getattr(html._assets, "_file_checksum_inner", None):  # Sphinx 8.1 keeps none
        checksums.cache_clear()
    if templates := getattr(builder.templates, "environment", None):  # a project may have another engine
        templates.auto_reload = False
        templates.cache.clear()


def _findall(root: nodes.Node, condition: Any = None, *more: Any, **options: Any) -> Iterator[nodes.Node]:
    if more or options:
        return _STOCK_FINDALL(root, condition, *more, **options)
    if condition is None or isinstance(condition, type):
        return _descendants(root, condition or object)
    kinds = condition.classes if type(condition) is NodeMatcher else ()
    return filter(condition, _descendants(root, kinds or object))


def _descendants(root: nodes.Node, kind: Any) -> Iterator[nodes.Node]:
    """Each page is searched a hundred times, and docutils makes a generator for every node."""
    levels, unwanted = [iter([root])], None if issubclass(nodes.Text, kind) else nodes.Text
    while levels:
        for node in levels[-1]:
            if type(node) is not unwanted and isinstance(node, kind):
                yield node
            if (children := node.children) and (len(children) > 1 or type(children[0]) is not unwanted):
                levels.append(iter(children))
                break
        else:
            levels.pop()


def _set_languages(transform: Any) -> None:
    """Sphinx visits every node for the sake of two kinds."""
    visitor = code.HighlightLanguageVisitor(transform.document, transform.config.highlight_language)
    for node in [transform.document, *_descendants(transform.document, (highlightlang, nodes.literal_block))]:
        visitor.dispatch_visit(node)
        if isinstance(node, highlightlang):
            node.parent.remove(node)


def _reusing(make: Callable[..., Any]) -> Callable[..., Any]:
    """Each page has a parser of its own, so that goes by its class."""
    made: dict[str, Any] = {}

    def reuse(*parts: object, **options: Any) -> Any:
        key = repr(([each if isinstance(each, type) else type(each) for each in parts], options))
        return made.get(key) or made.setdefault(key, make(*parts, **options))

    return reuse


def _own_settings(shared: Callable[..., Any], *parts: object, **options: Any) -> Any:
    settings = shared(*parts, **options).copy()
    settings.record_dependencies = utils.DependencyList()
    return settings
