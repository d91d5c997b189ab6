"""What is remembered of each page between builds: what it took from the library, and its faults."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from twindoc.findings import Severity
from twindoc.project.messages import Text
from twindoc.site.extension.workspaces import page_language, workspace_of
from twindoc.workspace.workspace import Answer, Evidence, Workspace

logger = logging.getLogger(__name__)


@dataclass
class Notes:
    evidence: Evidence = field(default_factory=dict)
    faults: list[tuple[str, Text, str]] = field(default_factory=list)  # kind, cause and file:line
    extras: dict[str, Any] = field(default_factory=dict)  # by topic, what other modules keep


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


def changed_for(env: BuildEnvironment, topic: str, facts: Mapping[str, object]) -> set[str]:
    """Notes a fact for each page, such as its twin's name. Returns those whose fact has changed."""
    changed = set()
    for page, fact in facts.items():
        extras = all_notes(env)[page].extras
        if extras.get(topic) != fact:
            extras[topic] = fact
            changed.add(page)
    return changed


def log_problem(config: Config, severity: Severity, kind: str, cause: Text, place: Any = None) -> None:
    log = logger.error if severity == "error" else logger.warning
    log("%s", cause.say(config.twindoc_messages), location=place, type="twindoc", subtype=kind)


def fail(env: BuildEnvironment, kind: str, cause: Text, place: str, apology: Text) -> nodes.Element:
    """Record an error; the result is what readers see in place of the content."""
    page_notes(env).faults.append((kind, cause, place))
    return nodes.paragraph(text=apology.say(page_language(env.config)), classes=["twindoc-missing"])


def outdated_pages(
    _app: Sphinx, env: BuildEnvironment, added: set[str], changed: set[str], removed: set[str]
) -> list[str]:
    workspace = workspace_of(env)
    workspace.library.refresh()  # an application may build again, after the library has changed
    settled = added | changed | removed
    today: Evidence = {}
    return [
        page
        for page, notes in all_notes(env).items()
        if page not in settled and not workspace.still_holds(notes.evidence, today)
    ]


def report_faults(app: Sphinx, env: BuildEnvironment) -> None:
    """At every build, so that a fault does not vanish just because its page was not read again."""
    for _, notes in sorted(all_notes(env).items()):
        for fault in notes.faults:
            log_problem(app.config, "error", *fault)


def purge(_app: Sphinx, env: BuildEnvironment, page: str) -> None:
    all_notes(env).pop(page, None)


def merge(_app: Sphinx, env: BuildEnvironment, pages: Collection[str], other: BuildEnvironment) -> None:
    all_notes(env).update({page: notes for page, notes in all_notes(other).items() if page in pages})
