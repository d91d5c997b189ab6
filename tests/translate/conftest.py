import pytest

from tests.support import SCALE, write


@pytest.fixture
def library(here):
    """A project with a package and a front page, but no API page yet."""
    write("twindoc.toml", 'source = "docs"\npackage = "lib"\n[translations]\nfail-on-missing = true\n')
    write("lib/__init__.py", SCALE)
    write("docs/zh/index.rst", "首页\n====\n\n.. toctree::\n    :maxdepth: 1\n")
    write("docs/en/index.rst", "Home\n====\n\n.. toctree::\n    :maxdepth: 1\n")
