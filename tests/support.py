"""Helpers for the tests of the foundations and the linter."""

import json
import shutil
import subprocess
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

from twindoc.commands import main
from twindoc.readers import read
from twindoc.text.source import Source

SHARED = Path(__file__).parents[2] / "shared"


def page(text):
    return read(Source(Path("page.rst"), text))[0]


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


def edit(path, old, new):
    text = Path(path).read_bytes().decode()
    assert old in text
    write(path, text.replace(old, new))


def git(*arguments):
    if not shutil.which("git"):
        pytest.skip("needs git")
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    return subprocess.run(["git", *identity, *arguments], check=True, capture_output=True, text=True).stdout


SCALE = dedent('''
    def scale(x, factor=2):
        """Multiplies by a factor. It keeps the sign.

        .. math:: y = f x

        Args:
            x (int): The input.
            factor (int, optional): The factor. Default: 2.

        Returns:
            int: The product.

        Examples:
            >>> from lib import scale
            >>> scale(3)
            6
        """
        return x * factor
    ''')


def translate(path="docs/zh/lib/scale.rst"):
    """What a translator would make of the draft for SCALE."""
    edit(path, "【待翻译】Multiplies by a factor. It keeps the sign.", "乘以系数。符号不变。")
    edit(path, "【待翻译】The input.", "输入。")
    edit(path, "【待翻译】The factor. ", "系数。")
    edit(path, "【待翻译】int, The product.", "int，乘积。")
