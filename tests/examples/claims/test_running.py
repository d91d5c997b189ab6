"""Layers, the three libraries, crashes, the cache and the report."""

import os
import random
import shutil

import pytest

pytest.importorskip("numpy")

LAYER = '''
import torch

class Scale(torch.nn.Module):
    r"""Scales.

    .. math::

        \\text{{Scale}}(x) = {formula}

    Args:
        factor (float, optional): The factor.
        mode (str, optional): One of ``"plain"`` or ``"{mode}"``.

    Shape:
        - Input: :math:`(N, D)`, of dtype float64 or {dtype}.
        - Output: :math:`{shape}`, with the same dtype as the input.

    Examples:
        >>> import torch
        >>> from lib import Scale
        >>> layer = Scale()
        >>> out = layer(torch.ones(3, 3))
    """

    def __init__(self, factor=1.0, mode="plain"):
        super().__init__()
        if mode not in ("plain", "fancy"):
            raise ValueError(f"no mode {{mode}}")
        self.factor, self.weight = factor, torch.nn.Parameter(torch.ones(1))

    def forward(self, x):
        if x.dtype != self.weight.dtype:
            raise TypeError("the dtype is not that of the weight")
        return x * self.weight * self.factor
'''
COPY = """
.. py:{kind}:: lib.{name}

   .. copy-from:: lib.{bare}
      :part: text

.. copy-from:: lib.{bare}
"""


def page(project, signature, kind="function"):
    project.write("page.rst", COPY.format(kind=kind, name=signature, bare=signature.partition("(")[0]))


def claims(project, *arguments):
    entries = project.entries("page.rst", "--claims", *arguments)
    return {entry["block"]: entry for entry in entries if entry["kind"] == "claim"}


def failing(found):
    return {entry["claim"] for entry in found.values() if entry["verdict"] == "fail"}


def test_a_layer_is_made_anew_for_each_probe(project):
    pytest.importorskip("torch")
    page(project, "Scale(factor=1.0, mode='plain')", "class")
    project.write("lib.py", LAYER.format(formula="factor * x", mode="fancy", dtype="float32", shape="(N, D)"))
    found = claims(project)
    assert len(found) == 8 and "rank(Input)=2" in found
    assert {entry["verdict"] for entry in found.values()} == {"pass"}

    project.write("lib.py", LAYER.format(formula="x / factor", mode="odd", dtype="int32", shape="(D, N)"))
    found = claims(project)
    assert failing(found) == {"formula", "value", "layer-dtype", "shape"}
    assert found["shape(out)=[D,N]"]["counter_example"].split("\n") == [
        "import torch",
        "import lib",
        "x = torch.ones([2, 3], dtype=torch.float32)",
        "layer = lib.Scale()",
        "out = layer(x)",
        "print(out.shape)",
    ]


FUNCTION = '''
import os, time
import numpy

class Gain:
    value = 2

def twice(x, gain, mode="a"):
    """Doubles.

    .. math:: out = 2x

    Parameters
    ----------
    x : ndarray
        Of dtype float64.
    mode : str
        One of 'a', 'b' or 'c'.

    Returns
    -------
    out : ndarray
        {says}

    Examples
    --------
    >>> import numpy
    >>> from lib import Gain, twice
    >>> unrelated = 3
    >>> gain = Gain()
    >>> out = twice(numpy.ones((2, 2)), gain)
    """
    {body}
    return x * gain.value
'''


def function(project, says="It has the same shape as `x`.", body="pass"):
    page(project, "twice(x, gain, mode='a')")
    project.write("lib.py", FUNCTION.format(says=says, body=body))


@pytest.mark.parametrize("body", ["os.abort()", "time.sleep(60)"])
def test_a_crash_or_a_hang_loses_one_claim(project, body):
    function(project, body=f"if mode == 'b': {body}")
    found = claims(project, "--timeout", "2")
    assert found.pop("value(mode)=b")["cause"] == "crash"
    assert len(found) == 5
    assert {entry["verdict"] for entry in found.values()} == {"pass"}


def test_a_crash_in_a_probe_is_no_pass(project):
    function(project, body="if x.ndim == 3: os.abort()")
    assert claims(project)["shape(out)=shape(x)"]["cause"] == "crash"


def test_probes_are_cached_until_the_library_changes(project):
    log = project.write("log", "")
    body = f"open({str(log)!r}, 'a').write('.')"
    function(project, body=body)
    first = claims(project)
    assert len(log.read_text("utf-8")) > 5
    log.write_text("")
    assert claims(project) == first
    assert log.read_text("utf-8") == "."  # the example itself
    function(project, body="x = x.T")
    assert failing(claims(project)) == {"shape"}


READS = """folder = os.path.dirname(__file__)
    import helper
    flips = [helper.FLIPS, AT_IMPORT, open(folder + '/late.txt').read(), os.path.exists(folder + '/flag')]
    x = x.T if sum(map(int, flips)) % 2 else x"""


@pytest.mark.parametrize("seed", range(2))
def test_cached_claims_equal_uncached_ones(project, seed):
    """Each edit turns the claim about the shape from true to false, or back."""
    function(project, body=READS)
    with (project.root / "lib.py").open("a") as library:
        library.write("AT_IMPORT = open(os.path.dirname(__file__) + '/early.txt').read()")
    project.write("twindoc.toml", 'path = ["first", "."]')
    project.write("helper.py", "FLIPS = 0"), project.write("early.txt", "0"), project.write("late.txt", "0")

    def flip(name):
        text = (project.root / name).read_text("utf-8")
        os.utime(project.write(name, text[:-1] + str(1 - int(text[-1]))), (1e6, 1e6))

    edits = [
        lambda: flip("early.txt"),
        lambda: flip("late.txt"),
        lambda: project.write("flag", ""),
        lambda: project.write("first/helper.py", "FLIPS = 1"),
    ]
    random.Random(seed).shuffle(edits)
    before = claims(project)
    for edit in edits:
        edit()
        cached = claims(project)
        shutil.rmtree(project.root / ".twindoc_cache")
        assert before != cached == claims(project)
        before = cached


def test_a_counter_example_takes_from_the_example_only_what_it_needs(project):
    function(project, says="A view of `x`.")
    assert project.run("page.rst", "--claims") == 1
    assert "lib.py:22: failed: lib.twice:shares(input): the result is said to share memory" in project.out
    code = claims(project)["shares(input)"]["counter_example"]
    assert "from lib import Gain, twice\ngain = Gain()\n" in code
    assert "unrelated" not in code
    assert code.endswith("out = lib.twice(x, gain)\nprint(numpy.shares_memory(out, x))")


def test_unverified_claims_are_counted_by_cause(project):
    function(project, says="If it is square, it has the shape of `x`.", body="x = x + numpy.random.rand()")
    assert project.run("page.rst", "--claims") == 0
    assert project.out.splitlines()[-3:] == [
        "6 claims: 4 true, 0 false, 2 unverified",
        "  1: the op is random",
        "  1: a condition cannot be read",
    ]


def test_names_outlast_edits(project):
    function(project)
    before = claims(project)
    library = project.root / "lib.py"
    library.write_text("\n\n" + library.read_text("utf-8").replace("out = 2x", "out=2 x"), "utf-8")
    assert claims(project).keys() == before.keys()


def test_a_page_need_not_show_the_example_that_its_claims_use(project):
    function(project, body="x = x.T")
    project.write("page.rst", (project.root / "page.rst").read_text("utf-8").rpartition("\n\n")[0])
    assert project.run("page.rst") == 2
    assert failing(claims(project)) == {"shape"}


@pytest.mark.parametrize("targets", [(), ("lib",), ("lib.twice",), ("src/lib.py",), ("lib", "page.rst")])
def test_a_docstring_s_claims_are_tried_once_however_it_is_named(project, targets):
    project.write("twindoc.toml", 'package = "lib"\npath = ["src"]')
    project.write("src/lib.py", FUNCTION.format(says="It has the same shape as `x`.", body="x = x.T"))
    if "page.rst" in targets:
        page(project, "twice(x, gain, mode='a')")
    failed = [entry["block"] for entry in project.entries(*targets, "--claims") if entry["verdict"] == "fail"]
    assert failed == ["shape(out)=shape(x)"]


def test_the_report_says_when_no_claim_was_read(project):
    project.write("a.rst", ">>> 1\n1\n")
    assert project.run("a.rst", "--claims") == 0
    assert "0 claims" in project.out


def test_cached_claims_follow_the_environment(project, monkeypatch):
    function(project, body="if os.getenv('LIB_FLIPS'): x = x.T")
    assert not failing(claims(project))
    monkeypatch.setenv("LIB_FLIPS", "1")
    assert failing(claims(project)) == {"shape"}


def test_a_formula_may_name_the_field_of_a_dataclass(project):
    project.write(
        "lib.py",
        '''
        import dataclasses

        @dataclasses.dataclass
        class Plan:
            step: int

        def thin(x, plan):
            """Thins.

            .. math::

                out[i] = x[i * plan.step]

            Examples:
                >>> import lib, numpy
                >>> plan = lib.Plan(2)
                >>> _ = lib.thin(numpy.ones(6), plan)
            """
            return x[1 :: plan.step]
        ''',
    )
    page(project, "thin(x, plan)")
    [claim] = claims(project).values()
    assert claim["verdict"] == "fail" and "plan = lib.Plan(2)" in claim["counter_example"]
