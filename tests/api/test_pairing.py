import pytest

from twindoc.api.pairing import Layout, twin_file


def make(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")


def pairs(root):
    """A name in brackets has no file."""
    return {
        tuple(side.name if side.file else f"[{side.name}]" for side in pair)
        for pair in Layout.of(root).pairs()
    }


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


@pytest.mark.parametrize(("one", "other"), [("zh/a/x", "en/a/x"), ("x_cn", "x_en"), ("zh/x_cn", "en/x_en")])
def test_the_twin_of_one_file(tmp_path, one, other):
    make(tmp_path, {f"{one}.rst": ""})
    assert twin_file(tmp_path / f"{one}.rst") is None
    make(tmp_path, {f"{other}.rst": ""})
    assert twin_file(tmp_path / f"{one}.rst") == tmp_path / f"{other}.rst"
    assert twin_file(tmp_path / f"{other}.rst") == tmp_path / f"{one}.rst"
