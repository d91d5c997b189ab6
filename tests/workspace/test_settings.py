from pathlib import Path

import pytest

from tests.support import write
from twindoc.workspace.settings import Settings


def test_settings_are_found_above_and_paths_start_from_them(here):
    write("pyproject.toml", '[tool.twindoc]\nsource = "docs"\npython = "env/bin/python"\npath = ["src"]\n')
    write("docs/deep/pyproject.toml", "[project]\n")
    settings, root = Settings.find(Path("docs/deep")), Path.cwd()
    assert (settings.source, settings.python) == (root / "docs", str(root / "env/bin/python"))
    assert settings.path == (str(root / "src"),)


def test_settings_saved_by_notepad_are_read(here):
    write("twindoc.toml", '\ufeffpackage = "lib"\r\n')
    assert Settings.find().package == "lib"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('# pakage\npakage = "x"', "twindoc.toml:2: unknown setting pakage; did you mean package?"),
        ("\nexclude = 3", "twindoc.toml:2: exclude must be a list, not 3"),
        ('[lint]\n\nignore = ["spacng"]', "twindoc.toml:3: there is no rule spacng; did you mean spacing?"),
        ('[style]\nspacing = "no"', "twindoc.toml:2: spacing must be one of 'always', 'never', 'any'"),
        ('[style.headings]\nreturn = "输出"', "twindoc.toml:2: unknown setting return"),
        ("lint = 1", "twindoc.toml:1: lint must be a table"),
        ("package = ", "twindoc.toml: Invalid value"),
    ],
)
def test_a_bad_setting_names_its_line(here, text, message):
    write("twindoc.toml", text)
    outcome = here.lint("正文。")
    assert outcome.status == 2
    assert message in outcome.err
