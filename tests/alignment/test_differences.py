import pytest

from twindoc.alignment.meaning.differences import differences
from twindoc.glossary import load_glossary
from twindoc.language.lexicon import Lexicon
from twindoc.language.sentences import BREAK

LEXICON = Lexicon.of(load_glossary([]).word_pairs())

# The kind, the English, a Chinese that is right, and what makes it wrong.
CASES = [
    ("opposite", "Returns the longest path.", "返回最长的路径。", "最长", "最短"),
    ("opposite", "The in-degree of each node.", "每个节点的入度。", "入度", "出度"),
    ("opposite", "Sorts the rows of the table.", "对表格的行排序。", "行", "列"),
    ("opposite", "The input file.", "输入文件。", "输入", "输出"),
    ("opposite", "Runs after the file is closed.", "在文件关闭之后运行。", "之后", "之前"),
    ("opposite", "The stride of the window.", "窗口的步长。", "步长", "通道"),
    ("negation", "The socket is not closed.", "套接字不会被关闭。", "不会被关闭", "会被关闭"),
    ("negation", "The cache stores the result.", "缓存会保存结果。", "会", "不会"),
    ("negation", "If True, the list is sorted.", "如果为 True，则对列表排序。", "True", "False"),
    ("negation", "If False, no log is written.", "为 False 时，不做任何记录。", "False", "True"),
    ("number", "Retries 3 times.", "重试三次。", "三", "五"),
    ("number", "A 2-D array.", "二维数组。", "二", "三"),
    ("number", "A three-dimensional array.", "3 维数组。", "3", "2"),
    ("number", "The limit is 1,024 bytes.", "上限为 1024 字节。", "1024", "2048"),
    ("number", "The step is 1e-3.", "步长为 0.001。", "0.001", "0.01"),
    ("number", "-1 means the last axis.", "-1 表示最后一个轴。", "-1", "1"),
    ("number", "Its shape is [N, C, L].", "形状为 [N，C，L]。", "C，L", "L，C"),
    ("number", "It lies in the range [0, 1).", "取值范围是 [0, 1)。", ")", "]"),
    ("number", "The size must be greater than 0.", "大小必须大于 0。", "大于", "小于"),
    ("number", "The size is no less than the step.", "大小大于等于步长。", "大于等于", "大于"),
    ("formula", r"It is :math:`\frac{n + 1}{2}`.", r"即 :math:`\dfrac{n+1}{2}`。", "+", "-"),
    ("formula", r"It is $y = \max(x, 0)$.", r"即 $y=max\left(x,0\right)$。", "max", "min"),
    ("dropped", "Opens the file. A timeout raises an error.", "打开文件。超时则报错。", "超时则报错。", ""),
    ("dropped", "The scale of the input. Default: 2.", "输入的比例。默认值为 2。", "输入的比例。", ""),
]


def kinds(chinese, english):
    return [each.kind for each in differences(chinese, english, LEXICON)]


@pytest.mark.parametrize(("kind", "english", "chinese", "right", "wrong"), CASES)
def test_a_fault_is_found_and_the_right_text_is_let_be(kind, english, chinese, right, wrong):
    assert kinds(chinese, english) == []
    assert kinds(chinese.replace(right, wrong), english) == [kind]


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Opens the file. Returns the number of bytes.", "返回字节数。打开文件。"),
        ("Opens the file. A timeout raises an exception.", "打开文件，超时则抛出异常。"),
        ("Opens the file. See the user guide for network details.", "打开文件。"),
        ("If False, the cache is not used.", "如果为 True，则使用缓存。"),
        ("The cache is disabled.", "不启用缓存。"),
        ("Prefer the class over the function.", "优先使用类而不是函数。"),
        ("Return the current position as an opaque number.", "以不透明数字形式返回当前位置。"),
        ("The match is case-insensitive.", "匹配不区分大小写。"),
        ("Whether or not to keep the file.", "是不是保留文件。"),
        ("The file is too large to load.", "文件太大，无法加载。"),
        ("It needs ``0 < size``.", "要求 size 大于 0。"),
        ("The total must not add up to more than the length.", "总和不能超过长度。"),
        ("Its shape is [N, K].", "形状为 [B, M]。"),
        ("The result has the same type as the input.", "输出的类型与 x 相同。"),
        (r"It is :math:`out = a \cdot x + b`.", "即 :math:`y = b + a * x`。"),
        ("![plot](https://example.org/12.png) The plot.", "![图](https://example.org/13.png) 图。"),
        ("The two versions are incompatible.", "两个版本不兼容。"),
        ("The format is not yet supported.", "尚未支持该格式。"),
        ("The rank must be more than 1.", "秩必须大于等于 2。"),
        ("Convert the model before loading the file.", "转换模型之后再加载文件。"),
        ("It defaults to the value of the DEBUG setting.", "默认为 DEBUG 配置的值。"),
        ("Inverts the map. It is useful for turning one random outcome into another.", "求逆映射。"),
        ("Opens the file. Please use the socket library instead.", "打开文件。"),
        ("The hop length of the short time transform. Default: 512.", "帧移，默认 512。"),
        ("3.1 Reading a file", "4.1 读取文件"),
        ("It reads 639,586, or fewer, lines.", "最多读取 639,586 行。"),
        ("This can minimize the memory used.", "这样可以最大程度减少使用的内存。"),
        ("", "文本。"),
    ],
)
def test_another_way_to_say_the_same_is_no_difference(english, chinese):
    assert kinds(chinese, english) == []


def test_a_difference_has_its_place_in_both_texts():
    chinese, english = "打开文件。返回最大的值。", "Opens the file. Returns the smallest value."
    (found,) = differences(chinese, english, LEXICON)
    assert (chinese[slice(*found.chinese)], english[slice(*found.english)]) == ("最大", "smallest")


def test_a_notice_of_deprecation_need_not_be_translated():
    notice = "This is deprecated. Reason: the socket library reports network timeouts sooner."
    assert kinds("打开文件。", f"Opens the file.{BREAK}{notice}") == []
    assert kinds("打开文件。", f"Opens the file.{BREAK}{notice.partition(': ')[2]}") == ["dropped"]


def test_one_negation_may_cover_a_list():
    english = "It does not open files, read modules, write logs or create threads."
    assert kinds("它不打开文件，不读取模块，不写入日志，不创建线程。", english) == []
