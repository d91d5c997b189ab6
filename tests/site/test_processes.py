"""Builds and servers that meet each other, a full disk, or a sudden end."""

import http.client
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from filelock import FileLock, Timeout

TWINDOC = [sys.executable, "-m", "twindoc"]
# Each language's process holds a lock of its own for as long as it lives, and waits to be let go.
HELD_UP = """
import os, pathlib, time, filelock
root = pathlib.Path(__file__).parents[1]
def setup(app):
    app.held = filelock.FileLock(root / f"{os.getpid()}.lock")
    app.held.acquire()
    (root / f"{os.getpid()}.started").touch()
    for _ in range(1200):
        if not (root / "go").exists():
            time.sleep(0.05)
"""


def eventually(condition):
    deadline = time.monotonic() + 50
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def running(*arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen([*TWINDOC, *arguments, "--lang", "en"], **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def is_free(file):
    try:
        with FileLock(file, timeout=0):
            return True
    except Timeout:
        return False


def test_a_second_build_waits_and_a_killed_one_leaves_no_process(project):
    project.write("docs/index_cn.rst", "首页\n====\n")
    project.write("docs/conf.py", HELD_UP)
    with running("build") as first:
        eventually(lambda: len(list(project.root.glob("*.started"))) == 2)
        locks = list(project.root.glob("*.lock"))
        with running("build") as second:
            assert second.stdout.readline() == "Waiting for another build into build/html to end\n"
            assert len(locks) == 2 and not any(map(is_free, locks))
            first.kill()
            eventually(lambda: all(map(is_free, locks)))
            project.write("go", "")
            assert second.wait(60) == 0
    assert project.html("zh/index_cn").h1.get_text() == "首页#"


@pytest.mark.parametrize("room", [500, 500_000], ids=["for no page", "for all but MathJax"])
def test_a_full_disk_is_status_2_and_the_next_build_mends_the_site(project, room):
    resource = pytest.importorskip("resource")
    project.write("docs/index_cn.rst", "首页\n====\n")
    full = subprocess.run(
        [*TWINDOC, "build", "--lang", "en"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        encoding="utf-8",
    )
    assert full.returncode == 2
    assert full.stderr.splitlines()[-1].startswith("twindoc: .twindoc_cache/site-")
    assert full.stderr.endswith(": File too large\n")
    assert project.build("--strict").status == 0
    assert (project.root / "build/html/zh/_static/tex-svg-full.js").stat().st_size > room


@pytest.mark.skipif(sys.platform == "win32", reason="files in use cannot be deleted")
def test_serve_survives_bad_addresses_and_a_deleted_site(project):
    project.write("docs/index_cn.rst", "首页\n====\n")
    with running("serve", "--port", "0") as server:
        port = int(next(line for line in server.stdout if "Serving" in line).split(":")[2].split("/")[0])

        def status(address, method="GET"):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
            connection.putrequest(method, address, skip_host=True)
            connection.endheaders()
            with connection.getresponse() as response:
                return response.status

        assert {status("/a%00b"), status("/a%00b", "HEAD"), status("http://[/")} <= {400, 404}
        for name in (".twindoc_cache", "build"):  # at one stroke, for the server may still be writing
            (project.root / name).rename(project.root / f".gone{name}")
        eventually(
            lambda: {*map(status, ["/index.html", "/zh/index_cn.html", "/en/_static/twindoc.css"])} == {200}
        )
        server.terminate()
        assert "Traceback" not in server.communicate()[0]


def test_serve_follows_a_template_and_a_style_sheet(project):
    own = "html_static_path = ['static']\nhtml_css_files = ['own.css']\n"
    project.write("docs/conf.py", f"templates_path = ['templates']\n{own}")
    project.write("docs/index_cn.rst", "首页\n====\n")
    project.write("docs/templates/partials/page-bottom.html", "<p id='own'>before</p>")
    project.write("docs/static/own.css", "/* before */")

    def address():
        return project.html("zh/index_cn").select_one("link[href*='own.css']")["href"]

    with running("serve", "--port", "0") as server:
        next(line for line in server.stdout if "Serving" in line)
        before = address()
        project.edit("docs/templates/partials/page-bottom.html", "before", "after")
        eventually(lambda: project.html("zh/index_cn").select_one("#own").text == "after")
        project.edit("docs/static/own.css", "before", "after")
        eventually(lambda: address() != before)


def test_serve_follows_the_docstrings_of_a_package_that_is_installed(project):
    (project.root / "lib").rename(project.root / "site-packages")
    project.write("twindoc.toml", 'source = "docs"\npackage = "shapes"\npath = ["site-packages"]\n')
    project.write("docs/index_cn.rst", "首页\n====\n\nCOPY-FROM: shapes.area:thin\n")
    with running("serve", "--port", "0") as server:
        next(line for line in server.stdout if "Serving" in line)
        for old, new in (("area(7)", "area(8)"), ("area(8)", "area(9)")):  # a first pass may follow the start
            project.edit("site-packages/shapes/_impl.py", old, new)
            eventually(lambda new=new: new in project.code("zh/index_cn")[0])
