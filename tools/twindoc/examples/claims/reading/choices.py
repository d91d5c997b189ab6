"""Reads which values, and which dtypes, a parameter's description says that it takes."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from twindoc.api.dtypes import DTYPE, NAME
from twindoc.examples.claims.reading.conditions import VALUE, literal
from twindoc.examples.claims.reading.plain import clause_before, pattern
from twindoc.language.cues import DENIAL, IF
from twindoc.text.lines import Line

_JOINT = r"(?: ?[,、|/] ?(?:or |and )?|,?(?:或者?[是为]?|以及|和|与)| or | and )"
_ASIDE = r" ?\([^()']*\)"
_CUE = (
    r"(?:[可候]选的?(?:值|项|参数)?|接受|取值(?:范围)?|可取|可以|可|必须|只能|支持的?值?|包括|包含|(?<=,)取)(?:设置?|选择|取值?)?[为是有]?"
    r"|\b(?:one of|either|(?:can|may|must|should) be|supports|accepts"
    r"|(?:options|values|choices|modes)(?: are| include)?)"
)
_LIST = pattern(
    rf"(?P<cue>(?:{_CUE})(?: one of| either)?:? ?[{{[]?)?(?<![\w'.-])"
    rf"(?P<items>{VALUE}(?:(?:{_ASIDE})?{_JOINT}(?!{_CUE}){VALUE})*)"
    r"(?![\w-]|\.\w)(?P<late>[]}]?(?:之一|中的一[个种]| (?:is|are) (?:supported|allowed)))?"
)
_IF_IT_IS = rf"(?:{IF}) ?(?:其|值|it )?(?:取值?为?|设置?[为成]|[为是]|is |set to )?(?=')"
# A value that opens a clause, which goes on to say what it does.
_EXPLAINED = pattern(
    rf"(?:^|, ?| and )(?:(?P<cue>{_IF_IT_IS})|取|设为)?(?P<items>'[^' ]+')"
    r"(?(cue)(?! ?(?:[是为的]|is\b))|(?= ?(?::|- |表示|代表|时|[a-z]+s\b)))"
)
_REFUSED = pattern(
    r"不(?:支持|可|能|再)|未|无法|[报出]错|异常|[废弃移]|\b[GXN]PU|CUDA"
    r"|\b(?:errors?|raise[sd]?|fails?|(?:not |un)supported|deprecated|removed)\b"
)
_DENIED = pattern(rf"{DENIAL}|除|报错|\b[GXN]PU|CUDA|\b(?:except|deprecated)\b")
# Conditions that narrow nothing: "if it is a string," and "if it is 'sum'".
_ON_ITSELF = pattern(rf"^(?:{IF})[^,]*?(?:字符串|\bstr(?:ing)?\b)[^,]*,|{_IF_IT_IS}")
_NAMES_A_TYPE = re.compile(r"str(?:ing)?|int|float|bool|list|tuple|tensor|callable|an?|the|[A-Z]\w*[a-z]\w*")
_ITEM = re.compile(rf"{_ASIDE}|(?!(?:or|and)\b)\b(?=\w){VALUE}|(?=['-]){VALUE}", re.ASCII)

# A comma ends a clause, unless it only parts the items of a list.
_CLAUSE = pattern(rf"(?:(?![()]|,(?![ ']*(?:or |and |或|和|以及|\w+\.)?[ ']*{NAME})).)+")
_CONDITION = pattern(rf"{IF}|时[,a-z]|情况|\b[GXNI]PU|CUDA|静态图|\b(?:otherwise|provided|static)\b")
_NO_CLAIM = pattern(
    rf"{DENIAL}|除|报错|异常|拒绝|返回|输出|结果|转|计算|累加|提升|默认"
    r"|\b(?:except|unsupported|other than|raises?|error|rejected|returns?|outputs?|results?"
    r"|gives?|converted|cast|computed|accumulated|summed|promoted|defaults?)\b"
)


def listed_values(sentences: Iterable[Line], type_: str, others: Collection[str]) -> dict[Any, int]:
    """Each string or whole number, with its place in the source. `others` are the other parameters."""
    values: dict[Any, int] = {}
    if type_.endswith("Tensor") and not re.search("str|int", type_):
        return values
    has_condition = False  # which may govern the bullets that follow
    for sentence in sentences:
        words = sentence.text
        if pattern(IF).search(_ON_ITSELF.sub("", words)):
            has_condition = True
            continue
        lists = [] if has_condition or _REFUSED.search(words) else list(_EXPLAINED.finditer(words))
        lists += [each for each in _LIST.finditer(words) if _is_affirmed(each, others)]
        for item in (item for each in lists for item in _values(each, type_)):
            value = literal(item[0].strip("'") if type_ == "int" else item[0])
            values.setdefault(value, sentence.offsets[item.start()])
    return values


def _is_affirmed(found: re.Match[str], others: Collection[str]) -> bool:
    before = clause_before(found.string, found.start("items"))
    after = re.split("[,(]", found.string[found.end() :])[0]
    is_of_another = set(re.findall(r"\w+", before, re.ASCII)) & set(others)
    return not (_DENIED.search(before + after) or is_of_another)


def _values(found: re.Match[str], type_: str) -> list[re.Match[str]]:
    """Quoted words are values if they stand in a list or after a cue. Bare ones need both, and the type."""
    every = _ITEM.finditer(found.string, *found.span("items"))
    items = [item for item in every if not item[0].endswith(")") and literal(item[0]) is not None]
    quoted = [item for item in items if item[0].startswith("'") and not DTYPE.search(item[0])]
    has_cue = found.re is _EXPLAINED or bool(found["cue"] or found["late"])
    if quoted:
        return quoted if has_cue or len(quoted) > 1 else []
    if not has_cue or len(items) < 2 or any(DTYPE.search(item[0]) for item in items):
        return []
    kinds = {type(literal(item[0])) for item in items}
    if kinds == {str} and "str" in type_.lower():
        return [] if any(_NAMES_A_TYPE.fullmatch(item[0]) for item in items) else items
    is_range = "[" in (found["cue"] or "") or found.string[found.end() :].startswith(("之间", "维", "个"))
    return items if kinds == {int} and type_.lower() == "int" and not is_range else []


def claimed_dtypes(sentences: Iterable[Line]) -> dict[str, int]:
    """Each with its place. Not those that are denied, hold under a condition, or describe something else."""
    found: dict[str, int] = {}
    for sentence in sentences:
        for clause in _CLAUSE.finditer(sentence.text):
            if not _NO_CLAIM.search(clause[0]) and not _CONDITION.search(sentence.text):
                for dtype in DTYPE.finditer(sentence.text, *clause.span()):
                    found.setdefault(dtype[0], sentence.offsets[dtype.start()])
    return found
