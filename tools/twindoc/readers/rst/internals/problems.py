"""docutils' complaints, each given a code and put in words that say what to do."""

import re
from typing import Literal, TypeVar

from docutils import nodes

from twindoc.document import Problem, Trouble
from twindoc.project.messages import Text
from twindoc.readers.directives import NOTES
from twindoc.text.lines import Line

_Meaning = TypeVar("_Meaning")
_SEVERITIES: dict[str, Literal["hint", "warning"]] = {"INFO": "hint", "WARNING": "warning"}
_CODES = {
    "Title underline too short|Possible title underline, too short": Trouble.SHORT_UNDERLINE,
    "Title overline too short": Trouble.SHORT_OVERLINE,
    "^(?:Explicit|Literal).*ends without a blank line|Blank line required after table": Trouble.NO_BLANK_LINE,
    "ends without a blank line": Trouble.UNINDENTED,
    f'Content block expected for the "(?:{"|".join(NOTES)})"': Trouble.EMPTY_NOTE,
    "Content block expected": Trouble.EMPTY_DIRECTIVE,
    '(?:Unknown target name|Undefined substitution referenced): "(.*?)"': Trouble.UNDEFINED_NAME,
    "Too many (?:autonumbered|symbol) footnote references": Trouble.UNDEFINED_FOOTNOTE,
    "start-string|interpreted text": Trouble.BROKEN_INLINE,
}
_UNKNOWN = Text("docutils cannot read this: {}", "docutils 无法解析这里：{}")
_ADVICE = {
    r"Unexpected indentation": Text(
        "this line is indented more than its paragraph; align it, or put a blank line before it",
        "这一行比所在段落缩进得更多；请对齐，或在它之前空一行",
    ),
    r"Malformed table": Text(
        "the table's borders do not line up; a Chinese character is two columns wide",
        "表格的边框没有对齐，注意一个汉字占两列",
    ),
    r"Unexpected section title": Text(
        "a title cannot stand in an indented block; unindent it, or make it bold text",
        "缩进块中不能有标题；请取消缩进，或改用粗体",
    ),
    r"Inconsistent title style|Title level inconsistent": Text(
        "this title skips a level; underline it as its siblings are underlined",
        "标题跳过了一级，请使用与同级标题相同的下划线",
    ),
    r"Missing matching underline|(?:Incomplete|Invalid) section title|underline mismatch": Text(
        "this line of marks is read as a title's overline; remove it, or the blank line above",
        "这一行符号被当作标题的上划线；请删去它，或删去它上方的空行",
    ),
    r"[Tt]ransition": Text(
        "a line of marks alone is a divider, which cannot stand here; remove it",
        "单独一行符号是分隔线，不能出现在这里，请删去",
    ),
    r"Literal block expected": Text(
        'after "::" comes a blank line and indented code', "“::”之后应空一行，再写缩进的代码"
    ),
    r'Duplicate (?:explicit target name|substitution definition name|name) ?:? "(.*?)"': Text(
        '"{}" is defined twice; rename one, or end a repeated link with two underscores',
        "“{}”定义了两次；请改名，重复的链接可以用两个下划线结尾",
    ),
    r'Content block expected for the "(.*?)"': Text(
        "the {} directive is empty; indent its content", "{} 指令没有内容，请缩进它的正文"
    ),
    r'Error in "(.*?)" directive: unknown option: "(.*?)"': Text(
        "the {} directive has no option {}", "{} 指令没有 {} 选项"
    ),
    r'Error in "(.*?)" directive: (?:maximum \d+ argument|invalid option block)': Text(
        "put a blank line between the {} directive and its content", "{} 指令与正文之间应空一行"
    ),
    r'Error in "(.*?)" directive: \d+ argument\(s\) required': Text(
        "the {} directive needs an argument after the colons", "{} 指令的冒号之后缺少参数"
    ),
    r'Error in "(.*?)" directive: no content permitted': Text(
        "the {} directive takes no content; unindent what follows", "{} 指令不能有正文，请取消后文的缩进"
    ),
    r"malformed hyperlink target": Text(
        'write a target as ".. _name: address", with a half-width colon and a space',
        "链接目标应写作“.. _名称: 网址”，冒号用半角，后面加空格",
    ),
    r"Error with CSV data": Text(
        "the table is not valid CSV; check its quotation marks and commas",
        "表格不是有效的 CSV，请检查引号和逗号",
    ),
    r"Anonymous hyperlink mismatch": Text(
        "a word that ends in two underscores is a link; give it an address, or escape the underscores",
        "以两个下划线结尾的词是链接；请给出地址，或用反斜杠转义下划线",
    ),
}


def problem(message: nodes.system_message, lines: list[Line]) -> Problem:
    complaint = " ".join(message[0].astext().split())
    code, names = _look_up(complaint, _CODES) or (Trouble.OTHER, ())
    advice, words = _look_up(complaint, _ADVICE) or (_UNKNOWN, (complaint,))
    span = getattr(message, "facts", {}).get("span") or _line_of(message, lines).strip().span()
    advice = Text(advice.en.format(*words), advice.zh.format(*words))
    return Problem(code, _SEVERITIES.get(message["type"], "error"), span, advice, *names)


def _look_up(complaint: str, table: dict[str, _Meaning]) -> tuple[_Meaning, tuple[str, ...]] | None:
    for pattern, meaning in table.items():
        if match := re.search(pattern, complaint):
            return meaning, match.groups()
    return None


def _line_of(message: nodes.system_message, lines: list[Line]) -> Line:
    origin = message.get("source")
    return origin if isinstance(origin, Line) else lines[min(message.get("line") or 1, len(lines)) - 1]
