import importlib
import io
import os
import shutil
import sys
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from sphinx import locale
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from twindoc.commands import main

SHAPES = '''
def area(width, height=1):
    r"""Multiply the sides: :math:`w \\cdot h`.

    Args:
        width (int): The first side.
        height (int, optional): The second side.

    Returns:
        int: The area.

    Examples:
        .. code-block:: python
            :name: plain

            >>> # doctest: +REQUIRES(env:CPU)
            >>> import shapes
            >>> shapes.area(2, 3)  # doctest: +ELLIPSIS
            6

        .. code-block:: python
            :name: thin

            >>> shapes.area(7)
            7
    """
    return width * height


def grow_(x):
    """Grow in place.

    >>> grow_(1)
    2
    """


class Box:
    """A box.

    >>> Box()
    """

    def open(self, gently=True):
        """Open it.

        >>> Box().open()
        """

    @property
    def size(self):
        """Its size.

        >>> Box().size
        """
'''


class Project:
    """Pages and a small library, `shapes`, in a folder that the test works in."""

    def __init__(self, root):
        self.root = root
        self.write("lib/shapes/__init__.py", "from ._impl import Box, area, grow_\n\nsurface = area\n")
        self.write("lib/shapes/_impl.py", SHAPES)
        self.write("twindoc.toml", 'source = "docs"\npath = ["lib"]\n')

    def write(self, name, text):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")

    def edit(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert old in text
        (self.root / name).write_text(text.replace(old, new), "utf-8")

    def html(self, name):
        return BeautifulSoup((self.root / "build/html" / f"{name}.html").read_text("utf-8"), "html.parser")

    def code(self, name):
        return [block.get_text().strip() for block in self.html(name).select(".highlight pre")]

    def sphinx(self, builder="html", parallel=0, **overrides):
        """A plain Sphinx project, built in this process."""
        docs, log, read = self.root / "docs", io.StringIO(), []
        if not (docs / "conf.py").exists():
            self.write("docs/conf.py", 'extensions = ["twindoc"]\nhtml_theme = "basic"\n')
        path = sys.path[:]
        try:
            with patch_docutils(docs), docutils_namespace():
                folders = docs, docs, self.root / "build" / builder, self.root / "build/doctrees"
                overrides = {"twindoc_messages": "en", **overrides}
                app = Sphinx(*folders, builder, overrides, None, log, warningiserror=True, parallel=parallel)
                app.connect("env-before-read-docs", lambda _app, _env, pages: read.extend(pages))
                app.build()
        finally:
            sys.path[:] = path
            locale.translators.clear()
        return SimpleNamespace(status=app.statuscode, log=log.getvalue(), read=read)

    def build(self, *arguments):
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            status = main(["build", "--lang", "en", *map(str, arguments)])
        return SimpleNamespace(status=status, out=out.getvalue(), err=err.getvalue())


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_COLOR", "1")
    return Project(tmp_path)


@pytest.fixture(scope="module")
def shared_project(tmp_path_factory):
    """For a module's tests to look at one build."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root := tmp_path_factory.mktemp("项目 one"))
        yield Project(root)


IS_BROWSER_REQUIRED = os.environ.get("REQUIRE_BROWSER") == "1"
needed = importlib.import_module if IS_BROWSER_REQUIRED else pytest.importorskip


@pytest.fixture
def axe():
    return needed("axe_playwright_python.sync_playwright").Axe()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if IS_BROWSER_REQUIRED else pytest.skip)("the browser tests need chromium on PATH")
    sync_playwright = needed("playwright.sync_api").sync_playwright
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium,
            args=[*quiet, "--disable-gpu", "--disable-quic", "--no-first-run"],
            chromium_sandbox=not is_root,
        )


@pytest.fixture
def open_tab(browser):
    """Every tab fails its test if a script breaks or a request is meant for another host."""
    faults, contexts = [], []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    def open_tab(address, **options):
        contexts.append(context := browser.new_context(**options))
        context.route(lambda url: not url.startswith(("file:", "http://127.0.0.1:")), refuse)
        tab = context.new_page()
        tab.on("pageerror", faults.append)
        tab.goto(address)
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []
