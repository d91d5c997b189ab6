import pytest

from twindoc.alignment.meaning.differences import differences
from twindoc.glossary import load_glossary
from twindoc.language.lexicon import Lexicon
from twindoc.language.sentences import BREAK

LEXICON = Lexicon(load_glossary([]).word_pairs())

# The kind, the English, a Chinese that is right, and what makes it wrong.
CASES = [
    ("opposite", "Returns the longest path.", "返回最长的路径。", "最长", "最短"),
    ("opposite", "Encrypts the file with the key.", "用密钥加密文件。", "加密", "解密"),
    ("opposite", "Sorts the rows of the table.", "对表格的行排序。", "行", "列"),
    ("opposite", "The input file.", "输入文件。", "输入", "输出"),
    ("opposite", "Runs after the file is closed.", "在文件关闭之后运行。", "之后", "之前"),
    ("opposite", "The size must be greater than 0.", "大小必须大于 0。", "大于", "小于"),
    ("negation", "The socket is not closed.", "套接字不会被关闭。", "不会被关闭", "会被关闭"),
    ("negation", "The cache stores the result.", "缓存会保存结果。", "会", "不会"),
    ("negation", "If True, the list is sorted.", "如果为 True，则对列表排序。", "True", "False"),
    ("negation", "If False, no log is written.", "为 False 时，不做任何记录。", "False", "True"),
    ("number", "Retries 3 times.", "重试三次。", "三", "五"),
    ("number", "A 2-D array.", "二维数组。", "二", "三"),
    ("number", "A three-dimensional array.", "3 维数组。", "3", "2"),
    ("number", "The limit is 1,024 bytes.", "上限为 1024 字节。", "1024", "2048"),
    ("number", "The step of the random search is 1e-3.", "随机搜索的步长为 0.001。", "0.001", "0.01"),
    ("number", "-1 means the last axis.", "-1 表示最后一个轴。", "-1", "1"),
    ("number", "Its shape is [N, C, L].", "形状为 [N，C，L]。", "C，L", "L，C"),
    ("number", "It lies in the range [0, 1).", "取值范围是 [0, 1)。", ")", "]"),
    ("number", "The cache holds 80% of the rows.", "缓存保存 80% 的行。", "80", "60"),
    ("formula", r"It is :math:`\frac{n + 1}{2}`.", r"即 :math:`\dfrac{n+1}{2}`。", "+", "-"),
    ("formula", r"It is $y = \max(x, 0)$.", r"即 $y=max\left(x,0\right)$。", "max", "min"),
    (
        "dropped",
        "Opens the file. If it is locked, it waits.",
        "打开文件。如果已锁定则等待。",
        "如果已锁定则等待。",
        "",
    ),
    ("dropped", "The scale of the input. Default: 2.", "输入的比例。默认值为 2。", "输入的比例。", ""),
]


def kinds(chinese, english, only_sure=False):
    return [each.kind for each in differences(chinese, english, LEXICON) if each.is_sure or not only_sure]


@pytest.mark.parametrize(("kind", "english", "chinese", "right", "wrong"), CASES)
def test_a_fault_is_found_and_the_right_text_is_let_be(kind, english, chinese, right, wrong):
    assert kinds(chinese, english) == []
    assert kinds(chinese.replace(right, wrong), english, only_sure=True) == [kind]


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Opens the file. Returns the number of bytes.", "返回字节数。打开文件。"),
        ("Opens the file. A timeout raises an exception.", "打开文件，超时则抛出异常。"),
        ("Opens the file. See the user guide for network details.", "打开文件。"),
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
        # A number in another notation, in pieces, or with another bound.
        ("The cache holds about 25% of the rows.", "缓存保存大约 0.25 的行。"),
        ("The list has 524,288 items.", "列表有 52 4288 个元素。"),
        ("The list has 30,000 items.", "列表有 3 万个元素。"),
        ("The list has twenty-five items.", "列表有二十五个元素。"),
        ("The list needs more than 1 item.", "列表至少需要 2 个元素。"),
        ("The server was released on March 4.", "服务器发布于 3 月 4 日。"),
        ("The step is 0.3333333333.", "步长为 0.333。"),
        # An opposite that is denied, or that is a part of a longer word.
        ("It waits while the queue has not exceeded 20 items.", "只要队列没有超过 20 个元素，就会等待。"),
        ("The size is no less than the step.", "大小大于等于步长。"),
        ("Warns if the file is opened.", "如果文件未关闭，则发出警告。"),
        ("Calls the async function.", "调用非同步函数。"),
        ("Use the key to de-serialize the file.", "使用密钥反序列化文件。"),
        ("The server sends the file to the client.", "客户端从服务器接收文件。"),
        # A negation that the English has within a word, or that covers a list.
        ("The key length mismatches the file.", "密钥长度与文件不匹配。"),
        ("The server will cease to write the log file.", "服务器将不再写入日志文件。"),
        ("It does not open files, read modules or write logs.", "它不打开文件，不读取模块，不写入日志。"),
        # Sentences that are merged, and those that say nothing to translate.
        (
            "It reads the file. This breaks the lock and may slow the server.",
            "它读取文件，从而破坏锁、拖慢速度。",
        ),
        ("Reads a file. Initialize the reader with a socket, a timeout and a retry limit.", "读取文件。"),
        ("If False, the cache is not used.", "如果为 True，则使用缓存。"),
        ("If the name is not given, it is generated.", "如果沒有指定名称，则生成名称。"),
        # Each page numbers its own citations, and one word may hold both opposites.
        ("The solver finds the stable state [5].", "求解器可以找到稳定状态 [6]。"),
        ("Figure 7: the result of the search.", "图 6：搜索的结果。"),
        ("The speed increases by 45% to 60%.", "速度增加 45%-60%。"),
        ("It runs with minimal memory.", "它运行时最大限度地减少内存。"),
        ("The smaller the step, the faster the search.", "步长越大，搜索越慢。"),
        ("Can the server be stopped early?", "能不能提前停止服务器？"),
        ("The server needs version 1.4.", "服务器需要版本 1.4.0。"),
        ("<br> 2. Install the server.", "<br> 1. 安装服务器。"),
        ("The encoding formats of the file.", "文件的编解码格式。"),
        # Entries of a list that were paired amiss.
        ("`table`: supported since version 2.1.0.", "`tree`：自版本 3.0.0 起支持。"),
    ],
)
def test_another_way_to_say_the_same_is_no_difference(english, chinese):
    assert kinds(chinese, english, only_sure=True) == []


@pytest.mark.parametrize(
    ("kind", "english", "chinese"),
    [
        ("number", "Tries three times.", "总共会反复尝试五次之多。"),
        ("opposite", "The largest element.", "其中数值最小的那一项。"),
    ],
)
def test_a_difference_among_free_wording_is_found_but_is_not_sure(kind, english, chinese):
    assert kinds(chinese, english) == [kind]
    assert kinds(chinese, english, only_sure=True) == []


def test_a_difference_has_its_place_in_both_texts():
    chinese, english = "打开文件。返回最大的值。", "Opens the file. Returns the smallest value."
    (found,) = differences(chinese, english, LEXICON)
    assert (chinese[slice(*found.chinese)], english[slice(*found.english)]) == ("最大", "smallest")


def test_a_notice_of_deprecation_need_not_be_translated():
    notice = "This is deprecated. Reason: the socket library reports network timeouts sooner."
    assert kinds("打开文件。", f"Opens the file.{BREAK}{notice}") == []
    assert kinds("打开文件。", f"Opens the file.{BREAK}{notice.partition(': ')[2]}") == ["dropped"]


def test_a_number_among_entries_that_run_on_is_not_sure():
    chinese, entry = "图像序列，是一个四维数组。", "a 2 dimensional array"
    for english, is_sure in (
        (f"The image sequence\nmask: {entry}", False),
        (f"The image sequence, {entry}", True),
    ):
        assert [each.is_sure for each in differences(chinese, english, LEXICON, "")] == [is_sure]
