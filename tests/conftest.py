import pytest

from tests.support import Project


@pytest.fixture
def here(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Project(capsys)
