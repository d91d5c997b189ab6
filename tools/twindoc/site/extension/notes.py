"""What is remembered of each page between builds: what it took from the library, and its faults."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from twindoc.project.messages import Text
from twindoc.site.extension.workspaces import page_language, workspace_of
from twindoc.workspace.workspace import Evidence, Workspace

logger = logging.getLogger(__name__)

Answer = TypeVar("Answer")


class Fault(NamedTuple):
    place: str  # file:line
    kind: str
    text: Text


@dataclass
class Notes:
    evidence: Evidence = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    extras: dict[str, Any] = field(default_factory=dict)  # kept for `theme`


def all_notes(env: BuildEnvironment) -> dict[str, Notes]:
    notes: dict[str, Notes] = vars(env).setdefault("twindoc_notes", {})
    return notes


def page_notes(env: BuildEnvironment) -> Notes:
    return all_notes(env).setdefault(env.docname, Notes())


def consult(env: BuildEnvironment, question: Callable[[Workspace, str], Answer], subject: str) -> Answer:
    """Ask on behalf of the page being read. It is read again when the answer, or the error, changes."""
    workspace = workspace_of(env)
    with workspace.noting(page_notes(env).evidence):
        return workspace.ask(question, subject)


def fail(env: BuildEnvironment, fault: Fault, apology: Text) -> nodes.Element:
    """Record an error; the result is what readers see in place of the content."""
    page_notes(env).faults.append(fault)
    return nodes.paragraph(text=apology.say(page_language(env.config)), classes=["twindoc-missing"])


def _outdated(
    _app: Sphinx, env: BuildEnvironment, added: set[str], changed: set[str], removed: set[str]
) -> list[str]:
    settled = added | changed | removed
    today: Evidence = {}
    return [
        page
        for page, notes in all_notes(env).items()
        if page not in settled and not workspace_of(env).still_holds(notes.evidence, today)
    ]


def _report(app: Sphinx, env: BuildEnvironment) -> None:
    """At every build, so that a fault does not vanish just because its page was not read again."""
    for _, notes in sorted(all_notes(env).items()):
        for place, kind, text in notes.faults:
            message = text.say(app.config.twindoc_messages)
            logger.error("%s", message, location=place, type="twindoc", subtype=kind)


def _purge(_app: Sphinx, env: BuildEnvironment, page: str) -> None:
    all_notes(env).pop(page, None)


def _merge(_app: Sphinx, env: BuildEnvironment, pages: Collection[str], other: BuildEnvironment) -> None:
    all_notes(env).update({page: notes for page, notes in all_notes(other).items() if page in pages})


def register(app: Sphinx) -> None:
    app.connect("env-get-outdated", _outdated)
    app.connect("env-purge-doc", _purge)
    app.connect("env-merge-info", _merge)
    app.connect("env-updated", _report)
