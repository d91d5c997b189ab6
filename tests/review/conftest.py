import pytest

from tests.support import write


@pytest.fixture(autouse=True)
def project(here):
    write("twindoc.toml", 'source = "docs"\n')
