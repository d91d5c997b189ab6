from pathlib import Path

import pytest

from tests.support import dedent, page
from twindoc.api.defaults import same_value, stated_defaults
from twindoc.api.record import read_apis
from twindoc.api.signature import Signature
from twindoc.readers import read
from twindoc.text.lines import Line
from twindoc.text.source import Source


def outline(api):
    return api.name, [section.role for section in api.sections], [entry.name for entry in api.parameters]


def test_members_as_headings():
    text = dedent(r"""
        .. py:class:: lib.Opt(lr, **kwargs)

        优化器。

        **示例**

        .. code-block:: text

            算例，不是代码示例

        参数
        ::::

            - **lr** (float) - 学习率。

              - **inner** (int) - 字典的键。
            - **\*\*kwargs** - 其他。

        方法
        ::::
        step\_(n=1)
        '''''''''''

        **参数**

        - n（int，可选）：步数。

        **代码示例**
        COPY-FROM: lib.Opt.step_
        """)
    assert [outline(api) for api in read_apis(page(text))] == [
        ("lib.Opt", ["parameters", "methods"], ["lr", "kwargs"]),
        ("lib.Opt.step_", ["parameters", "examples"], ["n"]),
    ]


def test_everything_nested_in_the_declaration():
    text = dedent("""
        .. py:class:: lib.Stack(size)

            容器。

            参数：
                - **size** (int) - 容量。

            异常：
                - **TypeError** - 类型不对。

            .. py:method:: push(item)

                参数：
                    - **item** (Cell) - 元素。
        """)
    assert [outline(api) for api in read_apis(page(text))] == [
        ("lib.Stack", ["parameters", "raises"], ["size"]),
        ("lib.Stack.push", ["parameters"], ["item"]),
    ]


@pytest.mark.parametrize(
    ("bullet", "kind", "optional", "text"),
    [
        ("**x** (Tensor) - 可选值有两个。", "Tensor", False, "可选值有两个。"),
        ("**x**  （list(int)，可选)– 说明", "list(int)", True, "说明"),
        ("**x** (可选|bool): 说明", "bool", True, "说明"),
        ("**x** (Optional[int]) :math:`a`", "Optional[int]", False, ":math:`a`"),
        ("x(int, optional): -1 表示全部", "int", True, "-1 表示全部"),
    ],
)
def test_every_spelling_of_a_parameter(bullet, kind, optional, text):
    (api,) = read_apis(page(f".. py:function:: f(x)\n\n参数\n::::\n\n- {bullet}\n"))
    (entry,) = api.parameters
    assert (entry.name, entry.type, entry.optional, entry.text.text) == ("x", kind, optional, text)


@pytest.mark.parametrize(
    "body",
    [
        "Args:\n    x (int): The input.\n    by (float, optional): The factor.\n        Default: 2.",
        "Parameters\n----------\nx : int\n    The input.\nby : float, optional\n    By.\n    Default: 2.",
        ":param int x: The input.\n:param by: The factor.\n    Default: 2.\n:type by: float, optional",
    ],
    ids=["google", "numpy", "sphinx"],
)
def test_a_docstring_gives_the_same_record(body):
    source = Source(Path("m.py"), f'def scale(x, by=2):\n    """Scales.\n\n{body}\n"""\n')
    (docstring,) = read(source)
    (api,) = read_apis(docstring)
    assert [(e.name, e.type, e.optional) for e in api.parameters] == [
        ("x", "int", False),
        ("by", "float", True),
    ]
    assert [source[entry.name_at.span()] for entry in api.parameters] == ["x", "by"]
    assert [source[value.span()] for value in stated_defaults(api.parameters[1].text)] == ["2"]


@pytest.mark.parametrize(
    ("text", "parameters", "valid"),
    [
        ("f(self, a: dict[str, int] = {'x': 1}, *, b=(1, 2))", [("a", "{'x': 1}"), ("b", "(1, 2)")], True),
        ("f(sep=',', kind=<Kind.A: 5>)", [("sep", "','"), ("kind", "<Kind.A: 5>")], True),
        ("f(bits=1 << 6, low=256>>2, c=0)", [("bits", "1 << 6"), ("low", "256>>2"), ("c", "0")], True),
        ("f(a=N<<K, b=N>K, c=(8 >> 1, 2))", [("a", "N<<K"), ("b", "N>K"), ("c", "(8 >> 1, 2)")], True),
        ("f(by=lambda a, b: a < b, c=0)", [("by", "lambda a, b: a < b"), ("c", "0")], True),
        ("f(by=<function <lambda> at 0x1>, c=0)", [("by", "<function <lambda> at 0x1>"), ("c", "0")], True),
        (r"f(quote='\', ', c='')", [("quote", r"'\', '"), ("c", "''")], True),
        ("f(a[, b])", [("a", None), ("b", "...")], True),
        (r"f(\*args, **kw) -> int", [("*args", None), ("**kw", None)], True),
        ("f((a, b=1)", [("a", None), ("b", "1")], False),
        ("f(a, a)", [("a", None), ("a", None)], False),
    ],
)
def test_signatures(text, parameters, valid):
    signature = Signature.read(Line.at(text, 0))
    assert list(signature.parameters) == parameters
    assert (signature.syntax_error() is None) is valid


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("默认值为-1。", ["-1"]),
        ("默认：``'mean'``，表示平均。", ["'mean'"]),
        ("默认为 [0, 1]。", ["[0, 1]"]),
        ("Defaults to 1e-5.", ["1e-5"]),
        ("默认为 1 个线程。使用默认的初始化。", []),
        ("默认值为 n_fft // 4。", []),
    ],
)
def test_stated_defaults(text, values):
    assert [value.text for value in stated_defaults(Line.at(text, 0))] == values


def test_values_are_compared_after_evaluation():
    assert all(
        same_value(*pair)
        for pair in [
            ("1e-3", "0.001"),
            ("0.333", "0.3333333"),
            ("[1]", "(1,)"),
            ("'`max`'", "'max'"),
            ("[2, 2]", "2"),
            ("“NCHW”", "'NCHW'"),
        ]
    )
    assert not any(
        same_value(*pair)
        for pair in [
            ("1e-7", "1e-8"),
            ("0.3", "0.33"),
            ("0.334", "0.3333"),
            ("[1, 2]", "1"),
            ("1", "True"),
            ("0", "None"),
        ]
    )
