import pytest

from tests.support import dedent, write

PAGE = dedent("""
    .. _cn_api_lib_Pool2D:

    Pool2D
    ------

    .. py:class:: lib.Pool2D(size, mode='max', eps=1e-05, name=None)

    二维池化。

    参数
    ::::

        - **size** (int|list) - 窗口大小，也可以是两个整数。
        - **mode** (str，可选) - 方式，默认值为 max。
        - **eps** (float，可选) - 很小的正数，默认值为 0.00001。
        - **name** (str，可选) - 名称，默认为 "pool"。

    形状
    ::::

        - **x** (Tensor)：NCHW 格式。

    代码示例
    ::::::::

    COPY-FROM: lib.Pool2D

    方法
    ::::

    reset(hard=False)
    '''''''''''''''''

    清空状态。

    **参数**

        - **hard** (bool，可选) - 是否释放内存，默认值为 False。

    **代码示例**

    COPY-FROM: lib.Pool2D.reset
    """)
LIBRARY = dedent('''
    EPS = 1e-5

    class Pool2D:
        """Pools in two dimensions.

        >>> 1"""
        def __init__(self, size, mode="max", eps=EPS, name=None): ...
        def reset(self, hard=False):
            """Clears the state.

            >>> 2"""
    ''')


def found(here, page, *flags):
    findings = here.lint(page, *flags, name="Pool2D_cn.rst").json["findings"]
    return [(finding["rule"], finding["line"]) for finding in findings]


def test_a_right_page_has_no_finding(here):
    write("lib.py", LIBRARY)
    assert found(here, PAGE, "--package", "lib") == []
    assert found(here, PAGE.replace("eps=1e-05", "eps=EPS"), "--package", "lib") == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("cn_api_lib_Pool2D", "cn_api_Pool2D", [("structure/label", 1)]),
        (".. _cn_api_lib_Pool2D:", "", [("structure/label", 3)]),
        ("lib.Pool2D(", "lib.Pool3D(", [("structure/title", 6)]),
        ("两个整数", "三个整数", [("claims/wrong-rank", 13)]),
        ("NCHW", "NCDHW", [("claims/wrong-rank", 21)]),
        ("为 max", "为 avg", [("signature/wrong-default", 14)]),
        ("0.00001", "0.0001", [("signature/wrong-default", 15)]),
        ("为 False", "为 True", [("signature/wrong-default", 38)]),
        ("(int|list)", "(int|list，可选)", [("signature/optional-mark", 13)]),
        ("(int|list)", "(int | list)", [("structure/parameter-form", 13)]),
        ("(bool，可选)", "(bool, 可选)", [("punctuation/half-width", 38)]),
        ("**eps**", "**esp**", [("signature/undocumented", 6), ("signature/undeclared", 15)]),
        ("lib.Pool2D.reset", "lib.Pool2D.clear", [("structure/copy-from-target", 42)]),
        ("::::\n\n    - **size**", "::::\n\n::::\n    - **size**", [("markup/parse-error", 13)]),
        ("**参数**", "参数：", [("structure/heading", 36)]),
    ],
)
def test_one_slip_gives_its_finding(here, old, new, expected):
    findings = found(here, PAGE.replace(old, new))
    assert findings[:1] == expected if "Pool3D" in new else findings == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("size, mode", "size, stride, mode", ("signature/outdated", 6)),
        ('mode="max", eps=EPS', 'eps=EPS, mode="max"', ("signature/outdated", 6)),
        ("1e-5", "1e-6", ("signature/outdated", 6)),
        ("hard=False", "hard=True", ("signature/outdated", 31)),
        ("def reset", "def clear", ("signature/no-such-api", 31)),
        ("class Pool2D", "class Pool", ("signature/no-such-api", 6)),
    ],
)
def test_a_change_in_the_package_is_seen_despite_the_cache(here, old, new, expected):
    write("lib.py", LIBRARY)
    assert found(here, PAGE, "--package", "lib") == []
    write("lib.py", LIBRARY.replace(old, new))
    assert found(here, PAGE, "--package", "lib")[0] == expected


def test_a_mended_declaration_keeps_its_slash(here):
    write("lib.py", "def relu(x, /, inplace=False): ...")
    flags = "--package", "lib", "--select", "signature/outdated", "--unsafe-fixes"
    mended = here.fixed(".. py:function:: lib.relu(x, /)\n", *flags)
    assert mended == ".. py:function:: lib.relu(x, /, inplace=False)\n"


@pytest.mark.parametrize(
    "head", ["**hard (bool，可选)** ", "**hard(bool, 可选):** ", "hard（bool，optional）："]
)
def test_any_head_is_mended_to_the_house_form(here, head):
    assert here.fixed(PAGE.replace("**hard** (bool，可选) - ", head), name="Pool2D_cn.rst") == PAGE


def test_house_style_is_settings(here):
    style = 'label = ""\ntitle = "{name}"\nspacing = "never"\nsections = "plain"\nseparator = "："'
    write("twindoc.toml", f'[style]\n{style}\n[style.headings]\nparameters = "入参"')
    page = "lib.f\n=====\n\n.. py:function:: lib.f(x)\n\n    计算Tensor。\n\n"
    page += "    入参：\n        - **{}** (int)：大于0。\n"
    assert here.lint(page.format("x"), name="lib.f.rst").rules == []
    assert "signature/undeclared" in here.lint(page.format("y"), name="lib.f.rst").rules


def test_docstrings_are_checked_at_their_own_lines(here):
    code = dedent('''
        def scale(x, by=2):
            """Scales a ``Tensor``s values, 例如,这样.

            Args:
                x (Tensor): The input Tenosr.
                by (int, optional): The factor. Default: 3.
                *args: Ignored.

            Examples:
                >>> scale(*[1])
            """

        def _private(*args):
            """Takes *args."""
        ''')
    findings = here.lint(code.replace("by=2", "by=2, *args"), name="ops.py").json["findings"]
    assert [(f["rule"], f["line"], f["column"]) for f in findings] == [
        ("markup/touching-text", 2, 17),
        ("terms/typo", 5, 31),
        ("signature/wrong-default", 6, 50),
    ]


def test_english_pages_get_only_the_rules_that_are_not_about_chinese(here):
    assert here.lint("Title\n===\n\nSee ``x``s, please.\n", name="x_en.rst").rules == [
        "markup/short-underline",
        "markup/touching-text",
    ]


@pytest.mark.parametrize(
    ("model", "maker", "expected"),
    [
        ("A model.", "Makes a Model.", []),
        ("A model.", "Makes a ModelZoo.", ["structure/copy-from-target"]),
        ("A model.\n\n    >>> Model()", "Makes a Model.", ["structure/copy-from-target"]),
    ],
)
def test_an_api_with_no_example_may_borrow_from_one_that_speaks_of_it(here, model, maker, expected):
    write(
        "lib.py",
        f'class Model:\n    """{model}"""\n\ndef make():\n    """{maker}\n\n    >>> make()\n    """\n',
    )
    page = ".. py:class:: lib.Model()\n\n模型。\n\nCOPY-FROM: lib.make\n"
    assert here.lint(page, "--package", "lib", "--select", "structure/copy-from-target").rules == expected


@pytest.mark.parametrize(
    ("remark", "is_reported"),
    [
        ("其他参数请参考父类。", False),
        ("参数同 ``Window``，另有 ``pad``。", False),
        ("剩余的参数和 lib.nn.Window 一致。", False),
        ("For the remaining arguments, see :class:`Window`.", False),
        ("It takes the same parameters as its base class.", False),
        ("See :class:`Window`. Other arguments are ignored.", True),
        ("其余参数必须相同。", True),
        ("结果的类型与其他参数相同，见 lib.cast。", True),
        ("It has the same dtype as the other arguments of lib.slide.", True),
    ],
)
def test_parameters_may_be_left_to_another_api(here, remark, is_reported):
    code = f'def slide(size, step, pad):\n    """Slides.\n\n    :param pad: 0\n\n    {remark}\n    """\n'
    assert bool(here.lint(code, "--select", "signature/undocumented", name="ops.py").rules) is is_reported


@pytest.mark.parametrize(("line", "is_reported"), [("see https://example.org", False), ("https: Yes.", True)])
def test_an_address_among_the_arguments_is_no_parameter(here, line, is_reported):
    source = f'def f(x):\n    """Opens it.\n\n    Args:\n        x (str): A path.\n        {line}\n    """\n'
    assert ("signature/undeclared" in here.lint(source, name="a.py").rules) == is_reported


@pytest.mark.parametrize(
    ("entry", "rules"),
    [
        ("by (int): The factor, applied after the\n        normalization layer (if any). Default: 2.", []),
        ("by (int): The factor.\n        number of steps. Default: 2.", []),
        ("by Tuple[int]: The factors.", []),
        ("bye (int): The factor.", ["signature/undeclared", "signature/undocumented"]),
    ],
)
def test_a_docstring_s_loose_line_is_no_parameter(here, entry, rules):
    args = f"Args:\n        x (int): The input.\n        {entry}"
    code = f'def scale(x, by):\n    """Scales.\n\n    {args}\n    """\n'
    assert sorted(here.lint(code, name="ops.py").rules) == rules


@pytest.mark.parametrize(("declaration", "count"), [("function:: lib.buy()", 1), ("attribute:: Side.BUY", 0)])
def test_the_gloss_of_a_constant_needs_no_full_stop(here, declaration, count):
    outcome = here.lint(f".. py:{declaration}\n\n    买入\n", "--select", "punctuation/no-final-stop")
    assert len(outcome.rules) == count
