from pathlib import Path

import pytest

from tests.support import dedent, write
from twindoc.api.draft import Drafter
from twindoc.translate.memory.recalling import Memory
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace


def drafted(english, *pairs, markup="rst"):
    workspace = Workspace(Settings.find())
    memory = Memory(workspace, lambda text, _markup: text)
    memory.learn(pairs)
    return Drafter(workspace.style, workspace.glossary).joined(memory.recall(english, markup))


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Default: 1e-5.", "默认值为 ``1e-5``。"),
        ("Defaults to `'sum'`.", "默认值为 ``'sum'``。"),
        ("Its dtype must be int32 or int64.", "数据类型必须为 int32、int64。"),
        ("A 2-D tensor of shape [N, C], default is None.", "2 维 Tensor，形状为 [N, C]，默认值为 ``None``。"),
        ("The input tensor, with the same shape as x.", "输入 Tensor，形状与 x 相同。"),
        ("One of 'a', 'b' or 'c'.", "可选值为 'a'、'b'、'c'。"),
        ("It must be greater than or equal to 8.", "必须大于等于 8。"),
        ("Must be in the range [0, 1].", "取值范围为 [0, 1]。"),
    ],
)
def test_set_phrases_need_no_page(here, english, chinese):
    assert drafted(english) == chinese


@pytest.mark.parametrize(
    "english",
    [
        "Returns the log of the input.",
        "The input tensor or tensors.",
        "It must not be greater than 8.",
        "Default: the length of the tape.",
        "Whether to shuffle the deck.",
    ],
)
def test_nothing_else_is_composed(here, english):
    assert drafted(english).endswith(f"】{english}")


LEARNT = (
    "If ``keep`` is True, the program prints 3 lines. The server stops. Default: 2.",
    "如果 ``keep`` 为 True，程序会打印 3 行。服务器停止，默认为 2。",
)


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("If `drop` is False, the program prints 10 lines.", "如果 ``drop`` 为 False，程序会打印 10 行。"),
        ("the server stops. Default: 7.", "服务器停止。默认为 7。"),
        ("The server stops. It waits. It sleeps.", "服务器停止。【待翻译】It waits. It sleeps."),
        ("The server never stops.", "【待翻译】The server never stops."),
    ],
)
def test_sentences_are_recalled_with_other_values(here, english, chinese):
    assert drafted(english, LEARNT) == chinese


@pytest.mark.parametrize(
    "chinese",
    [
        "工具读取 4 个文件。",
        "工具读取文件。",
        "工具读取 3 个加密的文件。",
        "工具删除 3 个文件。",
        "3 个文件。",
    ],
)
def test_a_loose_translation_serves_no_other_page(here, chinese):
    english = "The tool reads 3 files."
    assert drafted(english, (english, "工具读取 3 个文件。")) == "工具读取 3 个文件。"
    assert drafted(english, (english, chinese)) == f"【待翻译】{english}"


def test_a_lost_clause_is_noticed_though_its_words_come_again(here):
    english = "Pick the file format of the input, and the file format of the output follows the input."
    assert drafted(english, (english, "选择输出的文件格式跟随输入。")).startswith("【待翻译")


def test_a_link_leads_where_the_chinese_pages_send_it(here):
    pair = ("It is :ref:`api_lib_f`.", "即 :ref:`cn_api_lib_f`。")
    assert drafted("See :ref:`api_lib_f` for details.", pair) == "详见 :ref:`cn_api_lib_f`。"


def test_the_markup_and_the_spacing_are_the_page_s(here):
    assert drafted("Default: 1.", markup="markdown") == "默认值为 `1`。"
    write("twindoc.toml", 'style.spacing = "never"')
    assert drafted("The input tensor, with dtype int8.") == "输入Tensor，数据类型为int8。"


def test_a_default_is_said_once(here, library):
    code = '''
        def f(a=1, b=2, c=None, d=4, e=5):
            """Waits.

            Args:
                a (int): How long it waits. Default: 1.
                b (int): Default: 2. How long it waits. Defaults to 2.
                c (int): Default: None, which waits for ever.
                d (int): How long it waits
                e (int): Default: 6.
            """
        '''
    write("lib/__init__.py", dedent(code))
    here.run("new", "lib.f")
    assert [
        line.partition(" - ")[2] for line in Path("docs/zh/lib/f.rst").read_text("utf-8").splitlines()[-5:]
    ] == [
        "【待翻译】How long it waits. 默认值为 ``1``。",
        "默认值为 ``2``。【待翻译】How long it waits.",
        "【待翻译】Default: None, which waits for ever.",
        "【待翻译】How long it waits. 默认值为 ``4``。",
        "【待翻译】Default: 6. 默认值为 ``5``。",
    ]
