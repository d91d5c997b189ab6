import pytest

from tests.scripted import Scripted
from tests.support import Project, write


@pytest.fixture
def here(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Project(capsys)


@pytest.fixture
def server(here, monkeypatch):
    """A project whose settings name a scripted model."""
    pytest.importorskip("openai")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("TWINDOC_API_KEY", raising=False)
    monkeypatch.delenv("TWINDOC_ENDPOINT", raising=False)
    server = Scripted()
    model = f'endpoint = "{server.endpoint}"\nmodel = "tiny"\nretries = 1\n'
    write("twindoc.toml", f'source = "docs"\n[translations]\n{model}')
    yield server
    server.stop()
