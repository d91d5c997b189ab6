"""Helpers for the tests of the foundations and the linter."""

import json
import textwrap
from dataclasses import dataclass
from pathlib import Path

from twindoc.commands import main
from twindoc.pages.parser import parse
from twindoc.project.source import Source

SHARED = Path(__file__).parents[2] / "shared"


def page(text):
    return parse(Source(Path("page.rst"), text))


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def dedent(text):
    return textwrap.dedent(text).lstrip("\n")


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def rules(self):
        return [finding["rule"] for finding in self.json["findings"]]


class Project:
    """The working directory, with twindoc run in this process."""

    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, command, *arguments):
        language = () if "--lang" in arguments else ("--lang", "en")
        status = main([command, *language, *map(str, arguments)])
        return Outcome(status, *self._capsys.readouterr())

    def lint(self, text, *flags, name="relu_cn.rst"):
        return self.run("lint", write(name, text), "--format", "json", *flags)

    def fixed(self, text, *flags, name="relu_cn.rst"):
        self.lint(text, "--fix", *flags, name=name)
        return Path(name).read_bytes().decode()
