"""What reads the same in both languages, and so is compared letter by letter: names, code and targets.

The examples are entries of `relu_cn.po`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, zip_longest

from twindoc.alignment.passages import Passage, SourceUnit, runs_of
from twindoc.document import InlineKind, Kind
from twindoc.language.stems import stem
from twindoc.lint.engine.comparisons import TRANSLATED, text_of
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule
from twindoc.lint.rules.parity.quoting import differs, only_in
from twindoc.project.messages import Text
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Change, Line
from twindoc.text.memos import memo
from twindoc.text.spelling import is_slip, shortenings

# Addresses, targets and TeX commands are matched too, so that no name is found within them.
_NAME = re.compile(r"://[!-~]+|\]\([^\s)]+|<[^\s<>]+>`|\\[a-z]+|\b_*([A-Za-z]\w{2,40}[^\W_])_*\b", re.ASCII)
_LANGUAGE = re.compile(r"(?<![a-z])(?:en|zh|cn)(?![a-z])")
_NO_DIFFERENCE = re.compile(rf"{_LANGUAGE.pattern}| (?=\d+\.\d)")  # USB 2.0 is USB2.0
_NOT_SPELLING = re.compile(rf"{_LANGUAGE.pattern}|[\d_]")
_WORD = re.compile(rf"(?<![a-z\d])[a-z][a-z\d]*|{HAS_HAN.pattern}")
_OBJECT_ROLES = {"attr", "class", "const", "data", "exc", "func", "meth", "mod", "obj"}
_LABEL_ROLES = {"doc", "download", "eq", "numref", "ref"}

Words = tuple[str, ...]


@rule("parity/misspelt", "warning", fixes=True)
def misspelt(context: Context) -> Iterator[Fault]:
    """A name is a slip away from the English one. Either may be right, so only a known spelling is offered.

    正文或行内代码中的名称与英文的只有一处笔误之差，写错的可能是任何一边。仅当英文的写法是已知单词或也见于中文页面时才提供修复。

    Wrong::

        msgid "Reads the request header."
        msgstr "读取请求的 heder。"

    Right::

        msgid "Reads the request header."
        msgstr "读取请求的 header。"
    """
    in_english = {"", *_NAME.findall(" ".join(text_of(each.english) for each in context.passages).lower())}
    in_chinese = set(_NAME.findall(" ".join(text_of(each.chinese) for each in context.passages).lower()))
    for passage in context.translated:
        ours = set(_NAME.findall(text_of(passage.chinese).lower()))
        strange = {name for name in ours - in_english if not context.lexicon.chinese(stem(name))}
        if not strange:
            continue
        theirs = list(_names(passage.english))
        # Chinese has no plural, so it takes a name without its ending.
        singulars = [name.cut(0, len(name.text) - 1) for name in theirs if name.text.endswith("s")]
        near = {short: name for name in singulars + theirs for short in shortenings(name.text.lower())}
        for name in (name for name in _names(passage.chinese) if name.text.lower() in strange):
            if meant := _meant(name.text.lower(), near):
                message = Text(f'either this or "{meant.text}" is a slip', f"此处或“{meant.text}”有笔误")
                spelling = meant.text.lower()
                is_known = spelling in in_chinese or context.lexicon.chinese(stem(spelling))
                fix = (Change(name, 0, len(name.text), meant.text),) if is_known else ()
                yield differs(name, message, passage.origin, meant)._replace(changes=fix, safe=False)


def _names(units: Iterable[SourceUnit]) -> Iterator[Line]:
    for line in (line for unit in units for line in unit.lines):
        yield from (line.cut(*match.span(1)) for match in _NAME.finditer(line.text) if match[1])


def _meant(written: str, near: dict[str, Line]) -> Line | None:
    """Another number, ending or mark of a language is no slip."""
    found = [near[short] for short in sorted(shortenings(written) & near.keys())]
    for name in found:
        short, long = sorted((_NOT_SPELLING.sub("", each) for each in (written, name.text.lower())), key=len)
        if long.removeprefix(short) in ("", "s", "es", "d", "e", "y"):
            return None
    return next((name for name in found if is_slip(written, name.text.lower())), None)


@rule("parity/reference", "warning")
def reference(context: Context) -> Iterator[Fault]:
    """Inline code, a role or a link stands in place of another in the English, or an entry of a catalogue
    loses a role. Captions, anchors and links to the other language's pages may differ.

    行内代码、角色或链接与英文中对应的不同，或者翻译文件的条目漏掉了角色。显示的文字、锚点以及指向另一语言版本的链接可以不同。

    Wrong::

        #: guide.rst:1
        msgid "Call :func:`read_text` to load the file."
        msgstr "调用 :func:`read_bytes` 加载文件。"

    Right::

        #: guide.rst:1
        msgid "Call :func:`read_text` to load the file."
        msgstr "调用 :func:`read_text` 加载文件。"
    """
    entries = context.document.all(Kind.FRAGMENT)
    excused = {run for entry in entries if "noqa" in entry.options.get("flags", "") for run in entry.runs()}
    alike = (each for each in context.translated if each.likeness >= TRANSLATED)
    passages = [each for each in alike if excused.isdisjoint(runs_of(each.chinese))]
    chinese = text_of(unit for each in context.passages for unit in each.chinese)
    english = text_of(unit for each in context.passages for unit in each.english)
    found = [fault for passage in passages for fault in _changed(passage, chinese, english)]
    slips = {slip.span.start for slip in misspelt(context)} if found else set()
    return (fault for fault in found if slips.isdisjoint(range(*fault.span)))


def _changed(passage: Passage, all_chinese: str, all_english: str) -> Iterator[Fault]:
    ours, theirs = _references(passage.chinese), _references(passage.english)
    chinese, english = text_of(passage.chinese), text_of(passage.english)
    top, english_top = runs_of(passage.chinese)[0], runs_of(passage.english)[0]
    for kind in sorted({*ours, *theirs}):
        if ours[kind].keys() == theirs[kind].keys():
            continue
        extra = {words: line for words, line in ours[kind].items() if not _is_in(words, english)}
        lacking = {words: line for words, line in theirs[kind].items() if not _is_in(words, chinese)}
        is_fault = len(extra) == len(lacking) == 1
        if passage.chinese[0].section == "entry":
            lost = lacking if english_top.start < top.start else extra  # the msgid comes first
            is_fault |= bool(lost) and kind in ("role", "label")
        elif is_fault:
            (written,), (meant,) = extra, lacking
            is_in_place = [*ours[kind]].index(written) == [*theirs[kind]].index(meant) and not passage.api
            is_changed = _is_changed(kind, written, meant, is_in_place)
            # The items of two lists may have been paired in the wrong order.
            is_elsewhere = _is_in(written, all_english) and _is_in(meant, all_chinese)
            is_fault = is_changed and not is_elsewhere
        if is_fault:
            message = only_in(*([line.text for line in side.values()] for side in (lacking, extra)))
            place, mention = next(iter(extra.values()), top), next(iter(lacking.values()), english_top)
            yield differs(place, message, passage.origin, mention)


def _is_changed(kind: str, written: Words, meant: Words, is_in_place: bool) -> bool:
    """Is the one the other, with a word changed? A lone word of code is mostly an example, which each
    language may choose; a lone role is known only by its place."""
    if len(written) > 1:
        return sum(one != other for one, other in zip_longest(written, meant)) == 1
    if len(meant) > 1:
        return False
    return is_slip(written[0], meant[0]) if kind == "code" else kind == "role" and is_in_place


def _references(units: list[SourceUnit]) -> dict[str, dict[Words, Line]]:
    """By kind, then by the words that must agree. The kind of a link is its folder: an address elsewhere
    is mostly a mirror, or the site of the other language."""
    found: dict[str, dict[Words, Line]] = defaultdict(dict)
    for run in runs_of(units):
        for inline in run.inlines:
            text, role = run.content(inline).text, inline.role.removeprefix("py:")
            if inline.kind is InlineKind.LITERAL and not HAS_HAN.search(text) and "://" not in text:
                kind = "code"
            elif role in _OBJECT_ROLES:
                kind, text = "role", text.rpartition("<")[2].rpartition(".")[2]
            elif role in _LABEL_ROLES and units[0].section == "entry":  # a page has labels of its own
                kind = "label"
            elif inline.kind is InlineKind.LINK and not inline.by_name and text.isascii() and "%" not in text:
                folder, _, name = text.partition("#")[0].rpartition("/")
                kind, text = f"{folder}/", re.sub(r"\.[a-z]+$", "", name)
            else:
                continue
            found[kind][_words(text)] = run.cut(inline.start, inline.end)
    return found


def _words(text: str) -> Words:
    """Marks, letter case, plurals and bare numbers make no difference."""
    return tuple(word.removesuffix("s") for word in _WORD.findall(_NO_DIFFERENCE.sub("", text.lower())))


def _is_in(words: Words, text: str) -> bool:
    return _phrases(text).issuperset([*words, *pairwise(words)])


@memo(8)
def _phrases(text: str) -> set[str | Words]:
    words = _words(text)
    return {*words, *pairwise(words)}
