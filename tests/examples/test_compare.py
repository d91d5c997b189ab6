import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twindoc.examples.compare.tokens import Comparison, agrees, first_difference

# What is shown, an output that agrees with it, and a near miss that must not.
CASES = {
    "rounding": ("3.14", "3.14159", "3.146"),
    "last of four digits": ("7.389", "7.390", "7.391"),
    "last of three digits": ("7.38", "7.384", "7.39"),
    "leading zeros are not digits": ("0.0012", "0.00124", "0.0013"),
    "float32 noise": ("0.10000000894069672", "0.10000000149011612", "0.100001"),
    "noise beside larger numbers": (
        "[1.30602181, 0.08326444]",
        "[1.30602181, 0.08326342]",
        "[1.30602181, 0.08327444]",
    ),
    "noise is small": ("[1000000.5, 0.12345]", "[1000000.6, 0.12346]", "[1000000.5, 0.12445]"),
    "residues": ("[1., 5.9605e-08]", "[1., -2.9802e-08]", "[1., 5.9605e-06]"),
    "an epsilon is no residue": ("[1., 1e-08]", "[1., 1.00000001e-08]", "[1., 1e-07]"),
    "a residue needs a neighbour": ("5.9605e-08", "5.9606e-08", "2.9802e-08"),
    "whole floats": ("tensor([1., 2.])", "tensor([1.0000, 1.99999])", "tensor([1.0000, 2.4000])"),
    "large whole floats": ("4000000.0", "4e6", "4000001.0"),
    "small numbers": ("1.0000e-06", "1e-06", "1e-08"),
    "signs": ("[2.0e-06, 1.]", "[0.000002, 1.]", "[-2.0e-06, 1.]"),
    "zero": ("0.0", "5.551115123125783e-17", "0.00001"),
    "zero beside others": ("[0.0, 1.0]", "[-5.9e-08, 0.99999994]", "[0.04, 1.0]"),
    "zero with an exponent": ("[0.0000e+00, 1.0000e-05]", "[0., 1e-05]", "[3e-05, 1e-05]"),
    "zero to some places": ("0.000", "0.0004", "0.0006"),
    "point zero": ("1.0", "0.99999994", "0.96"),
    "negative zero": ("[0., -1.]", "[-0., -1.]", "[0., 1.]"),
    "nan": ("[nan, 1.]", "[nan, 1.0]", "[0., 1.]"),
    "infinity": ("[-inf, 1.]", "[-inf, 1.0]", "[inf, 1.]"),
    "integers": ("[100000]", "[ 100000 ]", "[100001]"),
    "an integer is no float": ("[1, 1]", "[1,1]", "[1., 1.]"),
    "a float is no integer": ("1.0", "1.", "1"),
    "complex": ("(1+0j)", "(0.99999994-1e-08j)", "(1+0.1j)"),
    "complex in arrays": ("[0.5 +2.j]", "[0.5+2.0000j]", "[0.5-2.j]"),
    "imaginary": ("1j", "(6.1e-17+1j)", "-1j"),
    "nesting": ("[[1, 2], [3, 4]]", "[[1, 2],\n [3, 4]]", "[[1, 2, 3, 4]]"),
    "gaps between digits": ("[1 23]", "[ 1 23]", "[12 3]"),
    "dtype": ("[1.], dtype=float32", "[1.0], dtype=float32", "[1.], dtype=float64"),
    "versions": ("1.10.0", " 1.10.0", "1.1.0"),
    "numbered names": ("fc_0.1 1.", "fc_0.1 1.0", "fc_0.10 1.0"),
    "spaces in strings": ("['a b']", "[ 'a b' ]", "['a  b']"),
    "numbers in strings": ("'0.50'", "'0.50'\n", "'0.5'"),
    "a number in a string beside a wildcard": (
        "{1: '2.7', ...}",
        "{1: '2.7', 2: 0}",
        "{1: '2.71', 2: '2.7'}",
    ),
    "a number and a wildcard in a string": ("'v 2.7 ...'", "'v 2.7 final'", "'v 2.70 final'"),
    "a number in bytes": ("[b'1.0', ...]", "[b'1.0', 1]", "[b'1.00', 1]"),
    "a number in a set's string": ("{'0.5', ...}", "{'a', '0.5'}", "{'a', '0.51'}"),
    "spaces in a string beside a wildcard": ("['a, b', ...]", "['a, b', 1]", "['a,b', 1]"),
    "a number next to a string": ("['a',1.5,...]", "['a',1.51,0]", "['a',1.6,0]"),
    "quotes": ('["a"]', "['a']", "[a]"),
    "comments": ("[1, 2]  # a's values", "[1, 2]", "[1, 3]"),
    "a comment with quotes": ('3  # it\'s "three"', "3", "4"),
    "a hash in a string": ("'a #1'  # it's one", "'a #1'", "'a #2'"),
    "sets": ("{'a, b', 'c', (1, 2)}", "{(1, 2), 'c', 'a, b'}", "{(2, 1), 'c', 'a, b'}"),
    "nested sets": ("[{frozenset({1, 2}), 3}]", "[{3, frozenset({2, 1})}]", "[{1, frozenset({2, 3})}]"),
    "part of a set": ("{'c', 'a', ...}", "{'b', 'a', 'c'}", "{'b', 'a', 'd'}"),
    "dictionaries keep order": ("{1: {'a', 'b'}, 2: 0}", "{1: {'b', 'a'}, 2: 0}", "{2: 0, 1: {'a', 'b'}}"),
    "a set in a string": ("'{a, b}'", '"{a, b}"', "'{b, a}'"),
    "a printed hash is no comment": ("item #1", "item  #1", "item #2"),
    "spaced complex": ("5.2 + 3.0j", "5.2+3.j", "5.2-3.j"),
    "chinese": ("损失为0.25。", "损失为 0.2512。", "损失是0.25。"),
    "torch device": ("tensor([1.], device='cuda:0')", "tensor([1.])", "tensor([1.], device='meta')"),
    "paddle place": ("T(a=1, place=Place(gpu:0), b=2)", "T(a=1, place=Place(cpu), b=2)", "T(a=1, b=3)"),
    "device alone": ("cuda:0", "cpu", "cuda:x"),
    "a device's name in text": ("kernel: cpu", "kernel:  cpu", "kernel: cuda"),
    "address": ("<A object at 0x7f01>", "<A object at 0x55aa00>", "<B object at 0x7f01>"),
    "address left out": ("<A object at ...>", "<A object at 0x55aa00>", "<B object at 0x7f01>"),
    "hexadecimal": ("0x7f01", "0x7f01\n", "0x7f02"),
    "numpy scalar": (
        "(6, True, 'a')",
        "(np.int64(6), np.True_, np.str_('a'))",
        "(np.float64(6.0), True, 'a')",
    ),
    "numpy scalar's dtype": ("np.float32(1.5)", "1.5", "np.float64(1.5)"),
    "wildcard": ("[1.00, ..., 9.00]", "[1.001, 5., 9.]", "[1.001, 5., 8.]"),
    "wildcard in a word": ("Val...: x", "ValueError: x", "TypeError: x"),
    "wildcard in a number": ("0.33... 1.00", "0.3399 1.001", "0.34 1.001"),
    "wildcard before an exponent": ("1.23...", "1.2345", "1.2345e-08"),
    "exponent after a wildcard": ("[1.2...e-08]", "[1.25e-08]", "[1.25e-09]"),
    "an exponent earlier on": ("[..., 1.2...]", "[0, 1.25e-08, 1.26]", "[0, 1.25e-08, 1.26e-08]"),
    "wildcard in a string": ("['a...']", "['abc']", "['abc', 'def']"),
    "a string earlier on": ("[..., 'a...']", "[0, 'ab', 'ac']", "[0, 'ab', 'c']"),
    "a string beside floats": ("(1.50, 'a...')", "(1.501, 'ab')", "(1.501, 'ab', 'c')"),
    "quotes in a string": ('E("no ...")', """E("no 'x' here")""", 'E("no x", "here")'),
    "wildcards keep order": ("... a ... b ...", "x a y b", "x b y a"),
    "blank lines": ("a\n<BLANKLINE>\nb", "a\n\nb", "a\n\nb\nc"),
    "a warning's place": ("a.py:3: UserWarning: x", "/b.py:9: UserWarning: x", "a.py:3: FutureWarning: x"),
}


@pytest.mark.parametrize(("shown", "right", "wrong"), CASES.values(), ids=CASES)
def test_each_tolerance_stops_at_its_near_miss(shown, right, wrong):
    assert agrees(shown, right)
    assert not agrees(shown, wrong)


BY_VALUE = {
    "a dtype by its name": ("float64", "dtype('float64')", "dtype('float32')"),
    "container": ("[1, 2]", "array([1., 2.], dtype=float32)", "array([[1., 2.]])"),
    "fields": (
        "(1, -11.5)",
        "Result(sign=np.float64(1.0), log=np.float64(-11.51))",
        "Result(sign=1, log=-12)",
    ),
    "no brackets": ("1.5, 'a'", "(array(1.5), 'a')", "(1.5, 'b')"),
    "residues": ("2.7e-15", "-5.5e-16", "1e-07"),
    "integers": ("[1000]", "(1000,)", "[1001]"),
    "dictionary": ("{'a': 1, 'b': 2}", "{'b': 2, 'a': 1}", "{'a': 2, 'b': 1}"),
}


@pytest.mark.parametrize(("shown", "right", "wrong"), BY_VALUE.values(), ids=BY_VALUE)
def test_each_leniency_by_value_is_off_by_default_and_has_a_limit(shown, right, wrong):
    assert not agrees(shown, right)
    assert agrees(shown, right, Comparison(by_value=True))
    assert not agrees(shown, wrong, Comparison(by_value=True))


@pytest.mark.parametrize("how", [Comparison(any_spacing=True), Comparison(by_value=True)])
def test_no_leniency_rounds_the_digits_in_a_string(how):
    assert agrees("['2.7', 2.7]", "['2.7', 2.701]", how)
    assert not agrees("['2.7', 2.7]", "['2.701', 2.7]", how)


def test_a_wildcard_in_the_real_output_is_only_text():
    assert not agrees("[1, 2, 3]", "[1, ..., 3]")


def test_absurd_numbers_are_compared_as_text():
    assert not agrees("1.5e-99999999999999999999", "1.5")
    assert not agrees("9" * 5000, "9" * 4999 + "8")


def test_the_first_wrong_line_is_found_whatever_the_layout():
    assert first_difference(["[[1.0],", " [2.0],", " [9.0],", " [4.0]]"], "[[1.], [2.], [3.], [4.]]") == 2


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.floats(1e-30, 1e30), st.integers(1, 12))
def test_a_rounded_float_agrees_and_a_changed_one_does_not(value, digits):
    shown = f"{value:.{digits}e}"
    assert agrees(shown, repr(value))
    assert not agrees(shown, repr(value * 1.2))
    assert not agrees(shown, repr(-value))


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(*[st.text("01.e-+j(){} ,'nainf\n", max_size=14)] * 2)
def test_any_text_agrees_with_itself_and_none_raises(one, other):
    assert agrees(one, one)
    assert agrees(one, other) <= agrees(one, other, Comparison(by_value=True))
