"""What the extension, the theme and the formats need, and Sphinx or docutils has no public way to do."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from docutils import nodes
from docutils.parsers.rst import states
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

_KNOWN = ("sphinx", "twindoc", "shibuya", "myst_parser", "sphinx_copybutton", "alabaster")


def is_set(config: Config, name: str) -> bool:
    """By conf.py or on the command line."""
    return name in config._raw_config or name in config._overrides


def set_default(config: Config, name: str, value: object) -> None:
    if not is_set(config, name):
        config[name] = value


def source_types(app: Sphinx) -> tuple[Mapping[str, type], dict[str, str]]:
    """The parsers that extensions have registered, and the suffixes. Changes to the latter take effect."""
    return app.registry.source_parsers, app.registry.source_suffix


def has_foreign_resolvers(app: Sphinx, *more_events: str) -> bool:
    """Has conf.py or an extension a hand in what a page takes from others?"""
    events = "missing-reference", "doctree-resolved", *more_events
    hooks = [each.handler for event in events for each in app.events.listeners[event]]
    packages = {str(each.__module__).split(".")[0] for each in (*hooks, *app.registry.post_transforms)}
    return not packages.issubset(_KNOWN)


def clashes_between(env: BuildEnvironment, other: BuildEnvironment) -> Iterator[str]:
    """Gives the pages that declare one name in both. Merging would let one win without a word."""
    for domain, tables in other.domaindata.items():
        for name, theirs in tables.items():
            ours = env.domaindata[domain].get(name, {})
            for key in ours.keys() & theirs.keys() if isinstance(ours, dict) else ():
                if isinstance(ours[key], tuple) and ours[key] != theirs[key]:
                    yield from (each for each in (*ours[key], *theirs[key]) if isinstance(each, str))


def allow_unlisted_pages(_app: Sphinx, env: BuildEnvironment) -> None:
    """Sphinx warns of a page that is no key here, and 8.1 cannot suppress that warning."""
    for page in env.all_docs:
        env.files_to_rebuild.setdefault(page, set()).add("")  # Sphinx deletes a key whose set is empty


@contextmanager
def python_scope(env: BuildEnvironment, owner: str | None) -> Iterator[None]:
    """Within it, declarations are the owner's members, and are shown by their short names."""
    scope = {"py:module": None, "py:class": owner, "py:classes": [owner]} if owner else {}
    outer, env.ref_context = env.ref_context, env.ref_context | scope
    try:
        yield
    finally:
        env.ref_context = outer


def parse_into(document: Any, content: StringList) -> list[nodes.Node]:
    """Parses reST for a page in whatever markup, whose document gets its footnotes and targets."""
    machine = states.RSTStateMachine(states.state_classes, "Body")
    children, document.children = document.children, []
    reporter = vars(document.reporter)
    locate = reporter.pop("get_source_and_line", None)  # the machine brings its own
    place = document.current_source, document.current_line
    try:
        machine.run(content, document)
        return list(document.children)
    finally:
        document.children = children
        document.current_source, document.current_line = place
        reporter.pop("get_source_and_line", None)
        if locate:
            reporter["get_source_and_line"] = locate


def filter_html(block: nodes.Element, change: Callable[[list[str]], list[str]]) -> None:
    """When the block is written, its pieces of HTML go through `change`, whichever writer the theme has."""

    def walkabout(writer: Any) -> bool:
        start = len(writer.body)
        stop = type(block).walkabout(block, writer)
        writer.body[start:] = change(writer.body[start:])
        return stop

    vars(block)["walkabout"] = walkabout
