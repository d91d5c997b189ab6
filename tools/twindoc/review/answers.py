"""From a model's answer to verdicts. Nothing in it is trusted."""

import json
import re
from collections.abc import Mapping
from typing import Any

from twindoc.project.messages import Language, Text
from twindoc.review.collecting import Item
from twindoc.text.quotes import bare_words, places_of
from twindoc.workspace.verdicts import FoundFault

MALFORMED = Text("the reply is not the JSON that was asked for", "回复不是所要求的 JSON")
_LONGEST_WHY = 300  # characters
_LONGEST_FIX = 1000
_SPACES = re.compile(r"\s+")
_BREAK_IN_CHINESE = re.compile(r"(?<![!-~])\n(?![!-~])")


def judged(answer: str, items: Mapping[str, Item]) -> tuple[dict[str, list[FoundFault]], int]:
    """The verdicts by key, and the number of faults that were not of these passages' words.

    `items` are those that were asked about, by id. A malformed answer clears none of them.
    """
    listed = _faults_in(answer)
    claims = [each for each in listed or () if _is_claim(each)]
    is_whole = listed is not None and len(claims) == len(listed)
    verdicts: dict[str, list[FoundFault]] = {item.key: [] for item in items.values() if is_whole}
    own = (_fault(claim, items[claim["id"]]) for claim in claims if claim["id"] in items)
    faults = list(filter(None, own))
    for fault in faults:
        verdicts.setdefault(fault.passage, []).append(fault)
    return verdicts, len(claims) - len(faults)


def _faults_in(answer: str) -> list[Any] | None:
    """Without a JSON mode, models put a fence or a sentence round the object."""
    try:
        listed = json.loads(answer[answer.index("{") : answer.rindex("}") + 1], strict=False)["faults"]
    except (KeyError, RecursionError, ValueError):
        return None
    return listed if isinstance(listed, list) else None


def _is_claim(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(value.get(key), str) for key in ("id", "quote"))


def _fault(claim: dict[str, Any], item: Item) -> FoundFault | None:
    quote, fix = claim["quote"], claim.get("fix")
    sides: list[tuple[Language, str]] = [("zh", item.zh), ("en", item.en)]
    if item.original == "zh":  # words that both have are taken to be the translation's
        sides.reverse()
    side = next((side for side, text in sides if places_of(quote, text)), None)
    if not side or (isinstance(fix, str) and bare_words(fix) == bare_words(quote)):
        return None
    why, why_zh = (_sentence(claim.get(name)) for name in ("why", "why_zh"))
    is_sure = claim.get("sure") is True
    return FoundFault(item.key, side, _on_one_line(quote).strip(), why, why_zh, is_sure, _usable(fix, quote))


def _usable(fix: object, quote: str) -> str | None:
    """A quote is found without the spaces round it, so its fix must not bring them again."""
    if not isinstance(fix, str) or max(len(fix), len(quote)) > _LONGEST_FIX:
        return None
    fix = _on_one_line(fix.lstrip() if quote[0].isspace() else fix)
    fix = fix.rstrip() if quote[-1].isspace() else fix
    return fix if fix.isprintable() else None


def _on_one_line(text: str) -> str:
    """A line's end stands for a space, but not between Chinese."""
    spaced = _SPACES.sub(lambda spaces: "\n" if "\n" in spaces[0] else " " * len(spaces[0]), text)
    return _BREAK_IN_CHINESE.sub("", spaced).replace("\n", " ")


def _sentence(value: object) -> str:
    words = _on_one_line(value[:_LONGEST_WHY]) if isinstance(value, str) else ""
    return "".join(filter(str.isprintable, words))
