"""What references can lead to, across the files of a project and without building it."""

from __future__ import annotations

import os
import re
from collections import Counter
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from twindoc.project.cache import digest
from twindoc.project.discovery import discover, is_ignored
from twindoc.project.evidence import EvidenceMemo
from twindoc.project.files import nearest_conf, paths_named, read_source, repository_of
from twindoc.project.messages import TwindocError
from twindoc.readers import PAGE_SUFFIXES
from twindoc.readers.names import Names, anchor_letters, names_in, normal
from twindoc.text.memos import memo
from twindoc.text.spelling import nearest, slip_of
from twindoc.workspace.dialects import CONFIGURATIONS, SPHINX
from twindoc.workspace.marks import USUAL
from twindoc.workspace.workspace import Workspace, dialect_of

if TYPE_CHECKING:
    from twindoc.document import Document

SUFFIXES = (*PAGE_SUFFIXES, ".txt", ".inc")  # of the files that may hold labels
SPHINX_LABELS = {"genindex", "modindex", "py-modindex", "search"}
# Extensions that bring labels from elsewhere: other sites, docstrings, generated pages.
_OUTSIDE_LABELS = re.compile(
    r"intersphinx|autodoc|autosummary|autoapi|apidoc|breathe|exhale|gallery|rst_[a-z]+log"
)
_LIKENESS = 0.8  # of a label or a file that is suggested
_names_in = memo(16)(names_in)


class Targets:
    def __init__(self, root: Path, files: dict[Path, Names]) -> None:
        self.root, self.files, found = root, files, files.values()
        self.labels = dict.fromkeys(sorted(SPHINX_LABELS.union(*(names.labels for names in found))))
        self.titles = set[str]().union(*(names.titles for names in found))
        self.references = set[str]().union(*(names.references for names in found))
        self.fragments = set[str]().union(*(names.fragments for names in found))
        self.judge = cache(self._judge)  # many pages refer to one label

    @cached_property
    def _conf(self) -> str | None:
        try:
            return (self.root / "conf.py").read_text("utf-8", errors="replace")
        except OSError:
            return None

    def has_label(self, label: str) -> bool:
        """Without a conf.py to say otherwise, titles may be labels too."""
        counts_titles = self._conf is None or "autosectionlabel" in self._conf
        return label in self.labels or (
            counts_titles and (label in self.titles or label.rpartition(":")[2] in self.titles)
        )

    @cached_property
    def _families(self) -> tuple[Counter[str], Counter[str]]:
        """How many of the labels that pages refer to are there, and how many are not, by how they begin."""
        there = Counter(_family(label) for label in self.references if self.has_label(label))
        return there, Counter(map(_family, self.references)) - there

    @cached_property
    def has_all_labels(self) -> bool:
        if self._conf is not None:
            return not _OUTSIDE_LABELS.search(self._conf)
        there, missing = self._families
        is_partial = any(count > max(1, there[family]) for family, count in missing.items())
        return has_front_page(self.root) and not is_partial

    def _judge(self, label: str) -> str | None:
        """None if the label is there, or may come from outside. Otherwise the nearest, or an empty text."""
        if self.has_label(label):
            return None
        family, (there, missing) = _family(label), self._families
        if there[family] + missing[family] <= 1:  # like no other
            family = ""
        # Where most labels that begin alike are here, one that is not has gone.
        # Odd ones may come from an extension.
        is_ours = there[family] >= max(5, 2 * missing[family]) and (bool(family) or self._conf is None)
        meant = nearest(label, list(self.labels), _LIKENESS) or ""
        if self.has_all_labels or is_ours:  # a family's labels all begin alike, so the rest must be alike too
            own, other = label.removeprefix(family), meant.removeprefix(family)
            return meant if nearest(own, [other], _LIKENESS) else ""
        return slip_of(label, [meant], shortest=8)


def saved_targets(folder: str, use_cache: bool) -> Targets:
    root = Path(folder)
    kept = EvidenceMemo(f"targets-{digest(root)}", is_kept=use_cache)
    files = discover([root], SUFFIXES) if root.is_dir() else []
    found = {file: Names(*kept.of_file(file, _names_of)) for file in files}
    kept.store()
    return Targets(root, found)


def with_buffers(saved: Targets, buffers: dict[Path, str]) -> Targets:
    """As if they had been saved."""
    inside = (path for path in buffers if path.is_relative_to(saved.root) and path.suffix.lower() in SUFFIXES)
    unsaved = tuple((path, _names_in(buffers[path])) for path in inside)
    return _laid_over(saved, unsaved) if unsaved else saved


@memo(4)  # most keystrokes change no name
def _laid_over(saved: Targets, unsaved: tuple[tuple[Path, Names], ...]) -> Targets:
    return Targets(saved.root, saved.files | dict(unsaved))


def _names_of(file: Path) -> tuple[frozenset[str], ...]:
    try:
        return tuple(names_in(read_source(file).text))
    except TwindocError:  # lint reports it
        return tuple(names_in(""))


def _family(label: str) -> str:
    prefix = re.match(r"[a-z]+[-_][a-z]+[-_]", label)
    return prefix[0] if prefix else ""


def has_front_page(folder: Path) -> bool:
    return any(any(folder.glob(pattern)) for pattern in ("[Ii]ndex*", "INDEX*", *CONFIGURATIONS))


def root_of(workspace: Workspace, page: str) -> str:
    """The top of the pages that one belongs with. It does not depend on what else is being checked."""
    folders = Path(page).absolute().parents
    return str(next((each for each in folders if workspace.once(_is_top, workspace, each)), folders[0]))


def _is_top(workspace: Workspace, folder: Path) -> bool:
    settings = workspace.settings
    if folder == settings.root or any(any(folder.glob(pattern)) for pattern in (*CONFIGURATIONS, ".git")):
        return True
    is_named = folder == settings.source and settings.table.path.exists()
    return is_named and not nearest_conf(folder, settings.root)


def root_for(workspace: Workspace, page: Path) -> str:
    return workspace.ask(root_of, os.path.join(os.path.dirname(page), "page"))


def label_verdict(workspace: Workspace, root_and_label: str) -> str | None:
    root, _, label = root_and_label.partition("\n")
    return workspace.targets(root).judge(label)


def is_referred_to(workspace: Workspace, root_and_title: str) -> bool:
    root, _, title = root_and_title.partition("\n")
    targets = workspace.targets(root)
    return normal(title) in targets.references or not targets.fragments.isdisjoint(anchor_letters(title))


def is_link_target(workspace: Workspace, page: Document, old: str, new: str) -> bool:
    """Would some link break if a title's words changed so?"""
    if normal(old) == normal(new):
        return False
    if workspace.ask(dialect_of, "") != SPHINX and not names_in(old).labels:
        return True  # its anchor is made of its words, each generator's in another way
    if normal(old) in _names_used(page):
        return True
    return workspace.ask(is_referred_to, f"{root_for(workspace, page.source.path)}\n{old}")


@memo(1)  # each title asks again
def _names_used(page: Document) -> set[str]:
    return {normal(run.content(each).text).removesuffix("_") for run, each in page.inlines if each.by_name}


def is_label(workspace: Workspace, root_and_label: str) -> bool:
    root, _, label = root_and_label.partition("\n")
    return label in workspace.targets(root).labels


def file_verdict(workspace: Workspace, question: str) -> str | None:
    """For a folder, a name as written there, and the suffixes that it may lack; see `Targets._judge`."""
    if any(map(os.path.exists, paths_asked_for(question))):
        return None
    folder, name, *_ = question.split("\n")
    root = root_of(workspace, os.path.join(folder, "page"))
    path = os.path.normpath(Path(root if name.startswith("/") else folder, name.lstrip("/")))
    parent, last = os.path.split(path)
    neighbours = sorted(os.listdir(parent)) if os.path.isdir(parent) else []
    stems = [os.path.splitext(each)[0] for each in neighbours]
    if _may_be_generated(Path(root), Path(path), stems):
        return None
    meant = nearest(last, neighbours if "." in last else stems, _LIKENESS)
    if meant:
        return name.removesuffix(last) + meant
    return "" if has_front_page(Path(root)) or os.path.exists(os.path.join(root, ".git")) else None


def paths_asked_for(question: str) -> list[str]:
    folder, name, *suffixes = question.split("\n")
    return [path + suffix for path in paths_named(name, Path(folder)) for suffix in suffixes]


def _may_be_generated(root: Path, path: Path, neighbours: list[str]) -> bool:
    """As the English twin of a Chinese page is, and whatever lies in a folder that is not checked out."""
    stem = path.stem if path.suffix.lower() in PAGE_SUFFIXES else path.name
    is_twin = stem != USUAL.bare(stem) and USUAL.bare(stem) in map(USUAL.bare, neighbours)
    if is_twin and stem not in neighbours:
        return True
    is_absent = not path.parent.is_dir() and not path.suffix
    return is_absent or is_ignored(path) or not path.is_relative_to(repository_of(root) or root)
