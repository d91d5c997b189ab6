"""The sample library, drafted by `new` and built in both languages."""

import posixpath
import shutil
import zlib
from pathlib import Path

import pytest
from sphinx.util.inventory import InventoryFile

from twindoc.commands import main

SAMPLE = Path(__file__).parents[2] / "tools/benchmarks/reference/signals"
SETTINGS = """
    source = "docs"
    package = "signals"
    path = ["lib"]
    [site]
    repository = "https://example.org/blob/main/"
    [reference]
    inherited = ["*.Scaler"]
    intersphinx.python = ["https://example.org/python", "python.inv"]
    """
OUTSIDE = ("pathlib.Path py:class", "float py:class", "OSError py:exception")

both = pytest.mark.parametrize("language", ["zh", "en"])


def write_inventory(file):
    header = "# Sphinx inventory version 2\n# Project: Python\n# Version: 3\n# zlib\n"
    file.write_bytes(
        header.encode() + zlib.compress("".join(f"{each} 1 all.html#$ -\n" for each in OUTSIDE).encode())
    )


@pytest.fixture(scope="module")
def site(shared_project):
    project = shared_project
    shutil.copytree(SAMPLE, project.root / "lib/signals")
    project.write("twindoc.toml", SETTINGS)
    write_inventory(project.root / "python.inv")
    project.write(
        "docs/zh/index.rst", "首页\n====\n\n见 :class:`Scaler` 和 :meth:`Scaler.fit`，而非 :meth:`fit`。\n"
    )
    project.write(
        "docs/en/index.rst", "Home\n====\n\nSee :class:`Scaler`, :meth:`Scaler.fit`, not :meth:`fit`.\n"
    )
    assert main(["new", "signals"]) == 0
    built = project.build("--strict")
    assert built.status == 0, built.out
    return project


def signatures(page):
    for each in page.select(".sig .headerlink, .sig .viewcode-link"):
        each.decompose()
    return [" ".join(each.get_text().split()) for each in page.select("dt.sig")]


def links(page, selector="article"):
    return {link.get_text(): link["href"] for link in page.select(f"{selector} a.reference")}


def headings(page):
    return [each.get_text().rstrip("¶#") for each in page.select("article h2")]


@both
def test_signatures_are_completed_from_the_code(site, language):
    def of(name):
        return signatures(site.html(f"{language}/signals/{name}"))

    assert of("Scaler") == [
        "class signals.Scaler(target: Range, mode: Mode = Mode.CLIP)",
        "peak: float",
        "property is_fitted: bool",
        "seen: int",
        "fit(samples: Sequence[float], /, *, warm: bool = False) → Scaler",
        "apply(samples: Sequence[float]) → list[float]",
        "classmethod load(file: Path) → Scaler",
        "static spread(samples: Sequence[float]) → float",
        "__len__() → int",
        "reset() → None",
    ]
    assert of("scale")[1:] == [
        "overload scale(x: float, factor: float = 2.0) → float",
        "overload scale(x: list[float], factor: float = 2.0) → list[float]",
    ]
    assert of("fetch") == ["async signals.fetch(file: Path) → bytes"]
    assert of("Mode")[1:] == ["CLIP = 'clip'", "WRAP = 'wrap'", "FAIL = 'fail'"]
    assert of("Range")[1:] == ["low: float", "high: float = 1.5"]
    assert of("Range")[0].startswith("dataclass signals.") and of("ClipError") == [
        "exception signals.ClipError"
    ]
    assert of("RobustScaler")[0] == "class signals.RobustScaler"
    assert of("index")[0].endswith("EPSILON: float = 0.125")


@both
def test_links(site, language):
    page = site.html(f"{language}/signals/Scaler")
    assert links(page, ".twindoc-bases") == {"Base": "Base.html#signals.Base"}
    assert links(page, "article li")["Mode"] == "Mode.html#signals.Mode"
    assert {
        "Range": "Range.html#signals.Range",
        "fit()": "#signals.Scaler.fit",
        "Mode.FAIL": "Mode.html#signals.Mode.FAIL",
        "ClipError": "ClipError.html#signals.ClipError",
        "Path": "https://example.org/python/all.html#pathlib.Path",
        "float": "https://example.org/python/all.html#float",
    }.items() <= links(page).items()
    assert "OSError" in links(site.html(f"{language}/signals/fetch"))
    assert links(site.html(f"{language}/signals/filters/smooth"))["scale"] == "../scale.html#signals.scale"
    assert list(links(site.html(f"{language}/index"), "article p")) == ["Scaler", "Scaler.fit()"]


@both
def test_each_source_link_leads_to_its_definition(site, language):
    lines = (SAMPLE / "_core.py").read_text("utf-8").split("\n")
    found = []
    for link in site.html(f"{language}/signals/Scaler").select("a:has(.viewcode-link)"):
        address, _, number = link["href"].partition("#L")
        assert address == "https://example.org/blob/main/lib/signals/_core.py"
        found.append(lines[int(number) - 1].strip())
    assert found[:4] == ["class Scaler(Base):", "self.peak: float = 0.0", "@property", "self.seen = 0"]


def test_both_languages_have_the_same_targets(site):
    def names(language):
        with (site.root / f"build/html/{language}/objects.inv").open("rb") as file:
            inventory = InventoryFile.load(file, "", posixpath.join)
        return {(kind, name) for kind in inventory if kind.startswith("py:") for name in inventory[kind]}

    assert names("zh") == names("en") >= {("py:method", "signals.Scaler.fit"), ("py:module", "signals")}
    for language in ("zh", "en"):
        index = site.html(f"{language}/genindex")
        assert (
            index.find("a", string="fit (signals.Scaler)")["href"] == "signals/Scaler.html#signals.Scaler.fit"
        )
        assert "built-in" not in index.get_text()


@pytest.mark.parametrize(
    ("name", "english", "chinese"),
    [
        ("Scaler", "Parameters Attributes Methods", "参数 属性 方法"),
        ("scale", "Parameters Returns Examples", "参数 返回 代码示例"),
        ("chunks", "Parameters Yields Warns", "参数 产出 警告信息"),
        (
            "filters/smooth",
            "Parameters Returns Notes See also References",
            "参数 返回 说明 另请参阅 参考文献",
        ),
    ],
)
def test_both_languages_have_the_same_sections(site, name, english, chinese):
    assert " ".join(headings(site.html(f"en/signals/{name}"))) == english
    assert " ".join(headings(site.html(f"zh/signals/{name}"))) == chinese


@both
def test_prose_and_code_alternate(site, language):
    section = site.html(f"{language}/signals/scale").select("article section")[-1]
    shown = [each.get_text().strip().removeprefix("【待翻译】") for each in section.select("p, pre")]
    assert shown[2:] == ["A list gives a list:", ">>> scale([1.0, 2.0])\n[2.0, 4.0]"]


def test_a_module_s_table_follows_the_pages_that_it_quotes(site):
    def rows(language):
        table = site.html(f"{language}/signals/index").select(".twindoc-summary tbody tr")
        return [[cell.get_text() for cell in row.select("td")] for row in table]

    assert rows("en")[:2] == [
        ["filters", "module", "Filters that work on whole signals."],
        ["Base", "class", "What every transform can do."],
    ]
    site.edit(
        "docs/zh/signals/Base.rst", "【待翻译】What every transform can do.", "所有变换的基类。不能直接使用。"
    )
    assert site.build("--strict").status == 0
    assert rows("zh")[1] == ["Base", "类", "所有变换的基类。"]
    assert site.build().err.count(" 0 read, 0 written") == 2


def test_generated_twins_and_pages_that_were_written_without_types(project):
    shutil.copytree(SAMPLE, project.root / "lib/signals")
    project.write("twindoc.toml", 'source = "docs"\npackage = "signals"\npath = ["lib"]\n')
    members = "方法\n::::\n\nfit(samples)\n''''''''''''\n\n拟合。\n\nusage\n'''''\n\n用法。\n"
    project.write(
        "docs/signals/Scaler_cn.rst",
        f"Scaler\n------\n\n.. py:class:: signals.Scaler(target: int)\n\n{members}",
    )
    project.write(
        "docs/signals/fit_cn.rst", "fit\n---\n\n.. py:method:: signals.Scaler.fit(samples)\n\n拟合。\n"
    )
    project.write(
        "docs/signals/filters/index_cn.rst", "滤波\n----\n\n.. py:module:: signals.filters\n\n滤波器。\n"
    )
    built = project.build()
    assert signatures(project.html("zh/signals/Scaler_cn"))[0] == "class signals.Scaler(target: int)"
    assert not project.html("zh/signals/Scaler_cn").select(".viewcode-link, [id$='.usage']")
    assert headings(project.html("en/signals/Scaler_en")) == ["Parameters", "Attributes", "Methods"]
    assert "Scales and smooths" in project.html("en/signals/index_en").get_text()
    assert "Filters that work" in project.html("en/signals/filters/index_en").get_text()
    assert "other instance in signals/Scaler_cn" not in built.out  # the heading gives way

    project.write("twindoc.toml", 'source = "docs"\npath = ["lib"]\nreference.annotations = false\n')
    project.build()
    assert signatures(project.html("zh/signals/fit_cn")) == ["signals.Scaler.fit(samples)"]


def test_the_source_of_a_package_from_elsewhere(project):
    project.write("docs/index.rst", "T\n=\n\n.. py:function:: json.dumps(obj)\n")
    project.write("twindoc.toml", 'package = "json"\nsite.repository = "https://example.org/docs"\n')
    assert project.sphinx().log == "" and not project.html("index").select(".viewcode-link")
    project.write("twindoc.toml", 'package = "json"\nreference.source-url = "https://example.org/Lib"\n')
    project.sphinx()
    link = project.html("index").select_one("a:has(.viewcode-link)")
    assert link["href"].startswith("https://example.org/Lib/json/__init__.py#L")


def test_a_name_that_could_mean_two_things_is_no_link(project):
    declared = (
        "class:: a.Box",
        "class:: b.Box",
        "class:: a.list",
        "function:: a.size()",
        "function:: a.x.f()",
    )
    roles = ":class:`Box` :attr:`size` :class:`list` :class:`other.Box` :func:`size`"
    page = f"T\n=\n\n{roles}\n\n" + "".join(f".. py:{each}\n" for each in declared) + f"\n{roles}\n"
    project.write("docs/index.rst", page)
    assert project.sphinx().log == ""
    outside, inside = project.html("index").select("section > p")
    assert list(links(outside, "")) == ["size()"]
    assert links(inside, "") == {"Box": "#a.Box", "size()": "#a.size"}


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ('intersphinx.numpy = ["https://example.org", "gone.inv"]', "twindoc.toml:3: gone.inv: no such file"),
        ("intersphinx.numpy = []", "twindoc.toml:3: numpy must be [address] or"),
        ("inherit = true", "twindoc.toml:3: unknown setting inherit; did you mean inherited?"),
    ],
)
def test_wrong_settings(project, setting, message):
    project.write("docs/index_cn.rst", "首页\n====\n")
    project.write("twindoc.toml", f'source = "docs"\n[reference]\n{setting}\n')
    built = project.build()
    assert built.status == 2 and message in built.err, built.err
