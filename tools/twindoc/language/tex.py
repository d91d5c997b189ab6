"""TeX as tokens, with all that only sets the type taken out; and what keeps a formula from being drawn."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from twindoc.language.lexicon import read_words
from twindoc.project.messages import Text

Tokens = list[str]

_OPENERS = frozenset({"(", "[", "{", "⌊", "⌈", "cases", "begin"})
_CLOSERS = frozenset({")", "]", "}", "⌋", "⌉", "end"})

_FONT = r"\\(?:text[a-z]*|math[a-z]+|operatorname\*?|boldsymbol|mbox)"
_BEGIN = r"\\begin ?\{[A-Za-z]+\*?\}(?: ?\{[lcr |]+\})?"
_END = r"\\end ?\{[A-Za-z]+\*?\}"
_REWRITES = [
    (r"\\\\(?:\[\w+\])?", " ⏎ "),
    (rf"\\left ?\\\{{\s*{_BEGIN}|\\begin ?\{{d?cases\}}", r" \\cases "),
    (rf"{_END}\s*\\right ?\.|\\end ?\{{d?cases\}}", r" \\end "),
    (r"\\(?:begin|end) ?\{(?:align(?:ed)?|split|equation|gather(?:ed)?)\*?\}", " "),
    (_BEGIN, r" \\begin "),
    (_END, r" \\end "),
    (r"\\(?:tag|label) ?\{[^{}]*\}|\\no(?:number|tag)", " "),
    (r"\\[dt]?frac ?(\d)(\d?)", r"\\frac \1 \2 "),
    (r"\\hat ?(?:\{(\w)\}|\b(\w))", r" \1\2_hat "),
    (r"\\math(?:bb|bf) ?\{?[1I]\}?_?(?= ?(?:[({[]|\\[{l]))", r" \\indicator "),
    (r"\\_", "_"),
    (r"log_(\d+|e)", r"log_\1 "),
    (rf"(?<=[_^]){_FONT}(?= ?\{{)", ""),
    (rf"{_FONT} ?\{{([^{{}}]*)\}}", r" \1 "),
    (r"\\(?:left|right|[bB]igg?[lr]?|q?quad|space|displaystyle|limits|rm|bf)(?![A-Za-z])", " "),
    (r"\\[,;:! ]|[~$]|\\$", " "),
    (r"\b[a-z]{2,}\.(?=[a-z]+ ?\()", ""),  # the module of a function
]
# As it is written: a command, an escaped mark, a number, a name, a sign or any other character.
_TOKEN = re.compile(
    r"\\[A-Za-z]+|\\[{}|%$\\]|(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?|[A-Za-z][A-Za-z0-9]*(?:[_.][A-Za-z0-9]+)*"
    r"|[<>=!:]=|\*\*|//|其[他它余](?:情况)?|否则|如果|\S"
)
_SPELLINGS = read_words(Path(__file__).with_name("tex_spellings.txt"))
_USUAL = {each: usual for usual, spellings in _SPELLINGS.items() for each in spellings.split()}
_PART = re.compile(r"[A-Za-z]+|\d+(?:\.\d+)?|[<>!]=|[^_]")
# The commands and environments that MathJax knows. A test holds the list to the copy that the site uses.
KNOWN_NAMES = frozenset(Path(__file__).with_name("tex_names.txt").read_text("utf-8").split())
_NAME = re.compile(r"\\(?:begin\{|end\{)?([A-Za-z]+|\S)")
_PARTNERS = {"}": "{", r"\right": r"\left", r"\end": r"\begin"}


def tokenize(tex: str) -> Tokens:
    """A command loses its backslash, and a simple subscript joins its name: `H_{out}` is `H_out`."""
    for old, new in _REWRITES:
        tex = re.sub(old, new, tex)
    tokens = [_USUAL.get(each, each.removeprefix("\\")) for each in _TOKEN.findall(tex)]
    return list(_with_subscripts(tokens))


def words(tex: str) -> Tokens:
    """The tokens for comparing two formulas: in lower case, and with `H_out` as two."""
    tokens = (token for token in tokenize(tex) if token not in ("cases", "begin", "end"))
    return [word.lower() for token in tokens for word in _PART.findall(token)]


def _with_subscripts(tokens: Tokens) -> Iterator[str]:
    index = 0
    while index < len(tokens):
        token, following = tokens[index], tokens[index + 1 : index + 5]
        index += 1
        match following:
            case ["_", "{", word, "}"] if is_name(token) and word.isalnum():
                token, index = f"{token}_{word}", index + 4
            case ["_", word, *_] if is_name(token) and word.isalnum():
                token, index = f"{token}_{word}", index + 2
        yield token


def is_name(token: str) -> bool:
    return token[:1].isalpha() and token.isascii()


def split(tokens: Tokens, separators: Collection[str]) -> list[Tokens]:
    """At those separators that no bracket encloses."""
    parts: list[Tokens] = [[]]
    depth = 0
    for token in tokens:
        depth += (token in _OPENERS) - (token in _CLOSERS)
        if token in separators and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def closing(tokens: Tokens, start: int) -> int | None:
    """Where the bracket that opens at `start` closes."""
    depth = 0
    for index in range(start, len(tokens)):
        depth += (tokens[index] in _OPENERS) - (tokens[index] in _CLOSERS)
        if not depth:
            return index
    return None


def trimmed(tokens: Tokens) -> Tokens:
    """Without the marks that align it, the punctuation round it, or braces round the whole."""
    tokens = [token for token in tokens if token != "&"] if "cases" not in tokens else list(tokens)
    while tokens:
        if tokens[-1] in (",", ".", ";", "。", "时", "&", "⏎"):
            tokens.pop()
        elif tokens[0] in (",", "&"):
            del tokens[0]
        elif tokens[0] == "{" and closing(tokens, 0) == len(tokens) - 1:
            tokens = tokens[1:-1]
        else:
            break
    return tokens


def unknown_names(tex: str) -> list[re.Match[str]]:
    """Each is a slip or a project's macro. The name is the match's group."""
    return [name for name in _NAME.finditer(tex) if name[1] not in KNOWN_NAMES]


def unpaired(tex: str) -> Iterator[tuple[re.Match[str], Text]]:
    """The first brace, or the like, that proves to have no partner. What follows it cannot be judged."""
    opened: list[re.Match[str]] = []
    for token in _TOKEN.finditer(tex):
        if token[0] in _PARTNERS.values():
            opened.append(token)
        elif opener := _PARTNERS.get(token[0]):
            if not any(each[0] == opener for each in opened):
                opened.append(token)
            if opened[-1][0] != opener:
                break
            opened.pop()
    for token in opened[-1:]:
        yield token, Text(f"{token[0]} has no partner in this formula", f"公式中的 {token[0]} 没有配对")
