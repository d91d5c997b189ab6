"""Makes each example a test: ``pytest --twindoc``. Every pytest run loads this, so it imports little."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("twindoc")
    group.addoption("--twindoc", action="store_true", help="run the examples in docstrings and pages")
    group.addoption("--twindoc-python", metavar="EXE", help="the Python that can import the library")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "twindoc: an example from a docstring or a page")
    if config.getoption("twindoc"):
        from twindoc.examples.pytest_items import Plugin
        from twindoc.lint.linting import open_baseline

        config.pluginmanager.register(Plugin(config, open_baseline), "twindoc-examples")
