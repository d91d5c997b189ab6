"""Brings into a catalogue the messages that Sphinx finds in its sources today."""

import subprocess
import sys
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from tempfile import TemporaryDirectory

from twindoc.project.files import error_at, read_source
from twindoc.project.messages import Text
from twindoc.readers.catalogue import CatalogueEntry, read_entries
from twindoc.text.source import Edit, Source, Span


def templates_in(folder: Path) -> dict[str, Source]:
    """By their domains. Sphinx runs the `conf.py` of this folder."""
    # Two levels down, as `_build/gettext` is, for the entries name their sources from there.
    with TemporaryDirectory(prefix=".", dir=folder) as build:
        output = Path(build, "gettext")
        command = [sys.executable, "-m", "sphinx", "-q", "-b", "gettext", str(folder), str(output)]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode:
            errors = [line.strip() for line in done.stderr.splitlines() if "Error" in line]
            cause = errors[-1] if errors else done.stderr[-200:]
            failure = Text(f"Sphinx could not extract the messages: {cause}", f"Sphinx 未能提取消息：{cause}")
            raise error_at(folder / "conf.py", None, failure)
        files = output.rglob("*.pot")
        return {file.relative_to(output).with_suffix("").as_posix(): read_source(file) for file in files}


def with_messages(catalogue: Source, template: Source, former_texts: Collection[str]) -> Source:
    """A changed message takes the place of its former self, and is fuzzy. A new one follows its neighbour."""
    entries = {entry.text("msgid").text: entry for entry in read_entries(catalogue)}
    messages = {entry.text("msgid").text: entry for entry in read_entries(template)}
    gone = {text for text in entries.keys() - messages.keys() if text in former_texts}
    edits, added = [], dict[int, str]()
    place = len(catalogue.text.rstrip())
    for text, message in messages.items():
        former = next(iter(get_close_matches(text, gone, 1) if text not in entries else [text]), None)
        if former is None:
            added[place] = f"{added.get(place, '')}\n\n{template[_span(template, message)]}"
            continue
        entry = entries[former]
        place = _span(catalogue, entry).end
        if former != text:
            gone.remove(former)
            old, new = _msgid(catalogue, entry), template[_msgid(template, message)]
            previous = "".join(f"#| {line}\n" for line in catalogue[old].split("\n"))
            edits.append(Edit(old, new if "fuzzy" in entry.flags else f"#, fuzzy\n{previous}{new}"))
    return catalogue.edited([*edits, *(Edit(Span(at, at), text) for at, text in added.items())])


def _span(source: Source, entry: CatalogueEntry) -> Span:
    lines = [*entry.comments, *(line for strings in entry.pieces.values() for line in strings)]
    return Span(source.line_at(lines[0].start).start, source.line_at(lines[-1].start).end)


def _msgid(source: Source, entry: CatalogueEntry) -> Span:
    return _span(source, CatalogueEntry(pieces={"msgid": entry.pieces["msgid"]}))
