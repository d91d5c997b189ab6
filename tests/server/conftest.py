import pytest

from tests.server.editor import Editor
from tests.support import write


@pytest.fixture(scope="package")
def running(tmp_path_factory):
    editor = Editor(tmp_path_factory.mktemp("elsewhere"), root_uri=tmp_path_factory.getbasetemp().as_uri())
    yield editor
    assert editor.quit() == 0


@pytest.fixture
def editor(running, here):
    """One server for all tests, and a project of its own for each."""
    write("twindoc.toml", "")
    yield running
    running.close_all()
