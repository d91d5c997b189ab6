import pytest

from twindoc.project.discovery import discover
from twindoc.workspace.pairing import Layout
from twindoc.workspace.settings import Settings
from twindoc.workspace.targets import root_of
from twindoc.workspace.workspace import Workspace


def make(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")


def pairs(root):
    """A name in brackets has no file."""
    layout = Layout.of(root)
    found = layout.pair_up(discover(layout.folders(), [".rst"]), Workspace(Settings.find(root)).is_chinese)
    return {tuple(side.name if side.file else f"[{side.name}]" for side in pair) for pair in found}


def test_a_folder_for_each_language(tmp_path):
    names = ["zh/a/x", "en/a/x", "zh/y", "en/z", "zh/w_cn", "en/w_en"]
    make(tmp_path, {f"source/{name}.rst": "" for name in names})
    assert pairs(tmp_path) == {("a/x", "a/x"), ("y", "[y]"), ("[z]", "z"), ("w_cn", "w_en")}


def test_endings(tmp_path):
    make(tmp_path, {f"{name}.rst": "" for name in ["x_cn", "x_en", "abs__cn", "z_en", "index", "index_cn"]})
    assert pairs(tmp_path) == {
        ("x_cn", "x_en"),
        ("abs__cn", "[abs__en]"),
        ("[z_cn]", "z_en"),
        ("index_cn", "index"),
    }


def test_content_decides_where_the_name_does_not(tmp_path):
    code = "\n\n::\n\n   " + "many words of code " * 9
    make(
        tmp_path, {"m.nn.Pad.rst": f"填充输入。{code}", "notes.rst": f"Say 你好 to greet, {'and so on ' * 9}"}
    )
    assert pairs(tmp_path) == {("m.nn.Pad", "[m.nn.Pad]"), ("[notes]", "notes")}


@pytest.mark.parametrize(
    ("zh", "en"),
    [("zh/a/x", "en/a/x"), ("x_cn", "x_en"), ("x_cn", "x"), ("zh/x_cn", "en/x_en"), ("zh/x", "en/x_en")],
)
def test_a_page_named_by_itself_has_the_twin_that_the_layout_gives_it(tmp_path, zh, en):
    workspace = Workspace(Settings.find(tmp_path))
    make(tmp_path, {f"{zh}.rst": "指南。"})
    assert workspace.english_twin(tmp_path / f"{zh}.rst") is None
    make(tmp_path, {f"{en}.rst": "A guide."})
    workspace.forget_files()
    assert workspace.english_twin(tmp_path / f"{zh}.rst").source.path == tmp_path / f"{en}.rst"
    assert pairs(tmp_path) == {(zh.removeprefix("zh/"), en.removeprefix("en/"))}


def test_the_top_of_a_page_s_project_is_sought_again_once_files_are_forgotten(tmp_path):
    make(tmp_path, {"twindoc.toml": "", "site/guide/a.rst": "指南。"})
    workspace, page = Workspace(Settings.find(tmp_path)), str(tmp_path / "site/guide/a.rst")
    assert root_of(workspace, page) == str(tmp_path)
    make(tmp_path, {"site/conf.py": ""})
    workspace.forget_files()
    assert root_of(workspace, page) == str(tmp_path / "site")


@pytest.mark.parametrize(
    ("folder", "pair"),
    [("zh_CN", ("index", "[index]")), ("en", ("[index]", "index")), ("docs-zh", ("[index]", "index"))],
)
def test_one_language_s_folder_by_itself(tmp_path, folder, pair):
    make(tmp_path, {f"{folder}/index.rst": "API\n===\n\n.. toctree::\n"})
    assert pairs(tmp_path / folder) == {pair}
