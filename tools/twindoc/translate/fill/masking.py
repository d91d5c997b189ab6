"""Hides code, formulas, roles and addresses from a model, and puts them back."""

import re
from collections import Counter
from collections.abc import Iterator

from twindoc.document import CODE, MARK, Markup
from twindoc.text.characters import HAN
from twindoc.translate.fill.prose import LEAD, parsed

TAG = re.compile(r"< ?(/?) ?([xg]\d+) ?/? ?>")
# A placeholder that is filled in by its order.
UNNAMED = re.compile(r"%[-+#0]?\d*(?:\.\d+)?l{0,2}[a-z]\b|\{(?:[!:][^{}]*)?\}", re.ASCII)
# Besides markup: an escape, an address, a link that is named by its words, or what a program fills in.
_MACHINE = re.compile(
    rf"{CODE}+|{MARK}\S|https?://[!-~]*[\w/]|\$?\{{[^{{}}\s]*\}}|\[[\w .-]+\](?:\[\])?"
    rf"|%%|%(?:\([^()]+\)|\d\$)[-+#0]?\d*(?:\.\d+)?[a-z]|{UNNAMED.pattern}|{TAG.pattern}",
    re.ASCII,
)


class Tags:
    """`<x1/>` stands for machine text, and `<g2>…</g2>` for the markup round words that are translated.

    The same markup gets the same tag in all the texts of a request.
    """

    def __init__(self, markup: Markup) -> None:
        self._markup = markup
        self._numbers: dict[tuple[tuple[str, ...], int], int] = {}
        self.hidden: dict[str, str] = {}  # by tag

    def masked(self, text: str) -> str:
        seen, tags = Counter[tuple[str, ...]](), list[tuple[tuple[int, int], str]]()
        for spans in sorted(machine_spans(text, self._markup)):
            written = tuple(text[start:end] for start, end in spans)
            seen[written] += 1
            number = self._numbers.setdefault((written, seen[written]), len(self._numbers) + 1)
            names = (f"<g{number}>", f"</g{number}>") if len(spans) == 2 else (f"<x{number}/>",)
            self.hidden.update(zip(names, written, strict=True))
            tags += zip(spans, names, strict=True)
        for (start, end), tag in sorted(tags, reverse=True):
            text = text[:start] + tag + text[end:]
        return text

    def restored(self, answer: str, can_number: bool) -> str | None:
        """None if it has a tag of its own making, or placeholders in an order that the format cannot have."""
        answer = TAG.sub(lambda tag: f"<{tag[2]}/>" if tag[2][0] == "x" else f"<{tag[1]}{tag[2]}>", answer)
        tags, hidden = [tag[0] for tag in TAG.finditer(answer)], dict(self.hidden)
        unnamed = [tag for tag, text in hidden.items() if UNNAMED.fullmatch(text) and tag in tags]
        if unnamed != [tag for tag in tags if tag in unnamed]:
            for index, tag in enumerate(unnamed):
                if hidden[tag][0] == "%" and not can_number:
                    return None
                hidden[tag] = hidden[tag].replace("{", f"{{{index}", 1).replace("%", f"%{index + 1}$", 1)
        answer = re.sub(r"(<g\d+>) +| +(</g\d+>)", r"\1\2", answer)
        if self._markup == "rst":  # whose markup may not touch a word
            answer = re.sub(rf"(?<=[{HAN}\w）])(?=<[xg]\d)|(/>|</g\d+>)(?=[{HAN}\w（])", r"\1 ", answer)
        else:  # nor may stars that have a mark on their other side
            answer = re.sub(r"(?<=\w)(?=<g\d+>\W)|(?<=\W)(</g\d+>)(?=\w)", r"\1 ", answer)
        return TAG.sub(lambda tag: hidden[tag[0]], answer) if hidden.keys() >= set(tags) else None


def machine_spans(text: str, markup: Markup) -> Iterator[tuple[tuple[int, int], ...]]:
    """One span for what is kept whole, and two for the markup on either side of words."""
    run = parsed(text, markup)
    rest = run.masked
    for inline in run.inlines:
        start, end, first, last = (place - len(LEAD) for place in (*inline[1:3], *(inline.prose or (0, 0))))
        if rest[start : start + 1] not in (CODE, MARK) and not inline.prose:  # broken, or within another
            continue
        has_words = inline.prose and first < last and not (inline.by_name and markup == "rst")
        spans = ((start, first), (last, end)) if has_words else ((start, end),)
        for left, right in spans:
            rest = rest[:left] + "\n" * (right - left) + rest[right:]
        yield spans
    yield from ((match.span(),) for match in _MACHINE.finditer(rest))
