import pytest

from tests.support import SCALE, write
from tests.translate.scripted import Scripted


@pytest.fixture
def library(here):
    """A project with a package and a front page, but no API page yet."""
    write("twindoc.toml", 'source = "docs"\npackage = "lib"\n[translations]\nfail-on-missing = true\n')
    write("lib/__init__.py", SCALE)
    write("docs/zh/index.rst", "首页\n====\n\n.. toctree::\n    :maxdepth: 1\n")
    write("docs/en/index.rst", "Home\n====\n\n.. toctree::\n    :maxdepth: 1\n")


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
