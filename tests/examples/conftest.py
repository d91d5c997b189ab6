import json
import textwrap

import pytest

from twindoc.commands import main


class Project:
    """A user's folder, with twindoc's command line run from inside it."""

    def __init__(self, root, capsys):
        self.root, self._capsys = root, capsys

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return path

    def module(self, name="lib.py", head="", **examples):
        """One function for each keyword, with that example as its docstring."""
        bodies = {
            key: textwrap.indent(textwrap.dedent(code).strip(), "    ") for key, code in examples.items()
        }
        functions = [f'def {key}():\n    r"""\n{body}\n    """\n' for key, body in bodies.items()]
        return self.write(name, "\n".join([textwrap.dedent(head), *functions]).encode())

    def ask_for_plain_blocks(self):
        self.write("twindoc.toml", '[examples]\nplain-blocks = "complete"')

    def run(self, *arguments):
        self.status = main(["examples", "--lang", "en", *arguments])
        self.out, self.err = self._capsys.readouterr()
        return self.status

    def entries(self, *arguments):
        assert self.run(*arguments, "--format", "json") in (0, 1), self.err
        return json.loads(self.out)["examples"]

    def results(self, *arguments):
        return {entry["object"].rpartition(".")[2]: entry for entry in self.entries(*arguments)}

    def check_verdicts(self, *arguments):
        """Each function's name starts with the verdict that it should get."""
        results = self.results(*arguments)
        assert results
        wrong = {name: entry for name, entry in results.items() if not name.startswith(entry["verdict"])}
        assert not wrong
        return results


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path, capsys)
