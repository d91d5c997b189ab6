from pathlib import Path

import pytest

from twindoc import readers
from twindoc.examples.claims.reading.choices import claimed_dtypes
from twindoc.examples.claims.reading.plain import plain, sentences
from twindoc.text.source import Source


@pytest.mark.parametrize(
    ("text", "dtypes"),
    [
        ("输入的 Tensor，数据类型为：float32，float64 或 ``int32``。", "float32 float64 int32"),
        ("支持bfloat16、uint8，不支持 int32，int64。", "bfloat16 uint8"),
        ("支持 float32；int32 暂不支持。", "float32"),
        ("数据类型为 float32。在 GPU 上，还支持 float16。", "float32"),
        ("如果 mode 为 a，则可以是 int32。", ""),
        ("数据类型为 float32，输出的数据类型为 int64。", "float32"),
        ("除 bool 外的任意类型。", ""),
        ("Of dtype float32, float64 or int32, but not int8, bool.", "float32 float64 int32"),
        ("float32 or float64 (int32 is not supported).", "float32 float64"),
        ("It may be int32 when ``exact`` is false. A boolean mask.", ""),
    ],
)
def test_what_counts_as_a_claim(text, dtypes):
    [document] = readers.read(Source(Path("a.rst"), text))
    assert list(claimed_dtypes(sentences(plain(document.runs)))) == dtypes.split()


LIBRARY = '''
import {library} as xp

def mix(x, y, index, dtype=None):
    """Mixes.

    Args:
        x (Tensor): Of dtype float64
            or int32.

    Examples:
        >>> import {library} as xp
        >>> from lib import mix as alias
        >>> alias(xp.asarray([0.5]), y=xp.asarray([0.5]), index=xp.asarray([0]))
    """
    if x.dtype != y.dtype or x.dtype in (xp.int32, xp.float16) or dtype == xp.int8:
        raise TypeError("no kernel for that")
    if not x.all():
        raise ValueError("zero is out of range for this type")
    return x[index]
'''
PAGE = """
.. py:function:: lib.mix(x, y, index, dtype=None)

参数
::::

- **x** (Tensor) - 数据类型为 float32、float64、float16、
  int32 或 int64。
- **index** (Tensor) - 数据类型为 int32 或 float32。
- **dtype** (str，可选) - 可以是 float64 或 int8。
- **absent** (Tensor) - 数据类型为 float32。

COPY-FROM: lib.mix
"""


def claims(project, *arguments):
    entries = [entry for entry in project.entries("--claims", *arguments) if entry["kind"] == "claim"]
    return {entry["block"]: (entry["verdict"], entry["path"], entry["line"]) for entry in entries}


@pytest.mark.parametrize("library", ["numpy", "torch"])
def test_claims_are_tried(project, library):
    pytest.importorskip(library)
    project.write("lib.py", LIBRARY.format(library=library))
    project.write("mix.rst", PAGE)
    found = claims(project, "mix.rst")
    assert {block: verdict for block, (verdict, *_) in found.items()} == {
        "x=float32": "pass",
        "x=float64": "pass",  # y is cast with it
        "x=float16": "skip",  # may work on a GPU
        "x=int32": "fail",
        "x=int64": "skip",  # the values are to blame
        "index=int32": "pass",
        "index=float32": "fail",
        "dtype=float64": "pass",
        "dtype=int8": "fail",
        "absent=float32": "skip",
    }
    assert found["x=int32"][1:] == ("mix.rst", 7)
    assert project.status == 1


def test_text_copied_from_a_docstring_is_tried_too(project):
    pytest.importorskip("numpy")
    project.write("lib.py", LIBRARY.format(library="numpy"))
    project.write("mix.rst", ".. py:function:: lib.mix(x)\n\n   .. copy-from:: lib.mix\n      :part: text")
    found = claims(project, "mix.rst", "lib.py")
    assert found == {"x=float64": ("pass", "lib.py", 7), "x=int32": ("fail", "lib.py", 8)}
