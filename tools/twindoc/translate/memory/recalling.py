"""What the project has already translated, by its English."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from heapq import nlargest

from twindoc.alignment.matching import align
from twindoc.api.draft import Piece
from twindoc.document import Markup
from twindoc.language.sentences import clauses, sentences
from twindoc.language.stems import stems
from twindoc.text.characters import HAN
from twindoc.translate.memory.fidelity import slips
from twindoc.translate.memory.phrases import set_phrase
from twindoc.translate.memory.slots import Pattern, links
from twindoc.workspace.workspace import Workspace

_JOINT = re.compile(r"[,;] | (?=\(|(?:with|whose|which|of|and) )")  # where a set phrase may follow
_OPTIONAL = re.compile(r"^\((?:[Oo]ptional, *)?(.*)\)\.?$")
_RUN_ON = re.compile(r"(?<=[a-z\d)`]\.)(?=(?:The|If|For|It|Default) )")  # a stop with no space after it
_LONGEST = 600  # characters in a text that is looked up
_EXAMPLES = 3  # that a translator is shown
_TOUCHING = re.compile(rf"(?<=[{HAN}])(?=[‹§A-Za-z])|(?<=[›A-Za-z\d])(?=[{HAN}])|(?<=›)(?=（)")
_SPACE = re.compile(rf"(?<=[{HAN}]) (?=[A-Za-z\d])|(?<=[A-Za-z\d]) (?=[{HAN}])")


class Memory:
    def __init__(self, workspace: Workspace, mend: Callable[[str, Markup], str]) -> None:
        """`mend` applies lint's safe fixes."""
        self._lexicon, self._style, self._mend = workspace.lexicon, workspace.style, mend
        # Templates by key. A loose one serves only where there is no set phrase.
        self._exact: dict[str, Counter[str]] = defaultdict(Counter)
        self._loose: dict[str, Counter[str]] = defaultdict(Counter)
        self._examples: dict[str, str] = {}
        self._links: dict[str, Counter[str]] = defaultdict(Counter)  # how Chinese pages spell each target

    def learn(self, pairs: Iterable[tuple[str, str]]) -> None:
        """From English paragraphs, each with its Chinese."""
        for (english, chinese), times in Counter(pairs).items():
            for target, link in links(chinese).items():
                self._links[target][link] += times
            for theirs, ours in dict.fromkeys(self._cut(english, chinese)):
                self._learn(theirs, ours, times)

    def _cut(self, english: str, chinese: str) -> Iterator[tuple[str, str]]:
        """The whole, its sentences, and its clauses: Chinese often joins with a comma what English parts."""
        yield english, chinese
        whole, ours = _sentences(english), sentences(chinese)
        for zh, en in ((ours, whole), (clauses(chinese), [part for each in whole for part in _parts(each)])):
            for link in align(zh, en, self._lexicon) if len(zh) > 1 or len(en) > 1 else ():
                said = "".join(zh[index] for index in link.chinese)
                yield " ".join(en[index] for index in link.english), said

    def _learn(self, english: str, chinese: str, times: int) -> None:
        pattern, chinese = Pattern.of(english), chinese.rstrip("。，；：:.,; ")
        template = pattern.template(chinese)
        if template and (count := slips(chinese, english, self._lexicon)) is not None:
            (self._loose if count else self._exact)[pattern.key][template] += times
            self._examples.setdefault(english, chinese + _stop(english))

    def recall(self, english: str, markup: Markup = "rst") -> list[Piece]:
        """The text in stretches, each with its Chinese where that is known."""
        found = [Piece(each, self._sentence(each, markup)) for each in _sentences(english)]
        if not all(piece.chinese for piece in found) and (whole := self._sentence(english, markup)):
            return [Piece(english, whole)]
        pieces: list[Piece] = []
        for piece in found:
            if pieces and not (piece.chinese or pieces[-1].chinese):
                piece = Piece(f"{pieces.pop().english} {piece.english}", None)
            pieces.append(piece)
        return pieces

    def _sentence(self, english: str, markup: Markup) -> str | None:
        chinese = self._recalled(english, markup) if len(english) <= _LONGEST else None
        return chinese and self._mend(chinese + _stop(english), markup)

    def _recalled(self, english: str, markup: Markup) -> str | None:
        """The whole, or else as much as is known together with the set phrases after it."""
        if whole := self._phrase(english, markup):
            return whole
        head, tail = _split_off_phrase(english)
        if not tail:
            return None
        first, last = self._recalled(head, markup), self._phrase(tail, markup)
        return f"{first}，{last}" if first and last else None

    def _phrase(self, english: str, markup: Markup) -> str | None:
        for target, link in links(english).items():
            if markup == "rst" and target in self._links:
                english = english.replace(link, self._links[target].most_common(1)[0][0])
        pattern = Pattern.of(english)
        template = _commonest(self._exact.get(pattern.key)) or set_phrase(pattern.key)
        template = template or _commonest(self._loose.get(pattern.key))
        if not template or (markup != "rst" and re.search(":`|`_", template)):
            return None
        text = pattern.fill(_TOUCHING.sub(" ", template), markup)
        return _SPACE.sub("", text) if self._style.spacing == "never" else text

    def nearest(self, english: str) -> list[tuple[str, str]]:
        """The translations that share the most words with a text, to show a translator."""
        wanted = set(stems(english))

        def likeness(example: str) -> float:
            own = set(stems(example))
            return len(own & wanted) / max(1, len(own | wanted))

        best = nlargest(_EXAMPLES, self._examples, likeness)
        return [(each, self._examples[each]) for each in best if likeness(each)]


def keys_of(english: str) -> set[str]:
    """Texts that share none have nothing to recall from each other."""
    return {Pattern.of(part).key for sentence in _sentences(english) for part in _parts(sentence)}


def _split_off_phrase(sentence: str) -> tuple[str, str]:
    """What comes before the set phrase that ends it, if any, as in "The input, of shape [N, C]"; and that."""
    for joint in reversed(list(_JOINT.finditer(sentence))):
        head, tail = sentence[: joint.start()], _OPTIONAL.sub(r"\1", sentence[joint.end() :])
        # Without a comma, it may be said of the last of several choices alone.
        is_of_whole = joint[0] != " " or not re.search(" or an? ", head)
        if is_of_whole and set_phrase(Pattern.of(tail).key):
            return head, tail
    return sentence, ""


def _parts(sentence: str) -> list[str]:
    """What it begins with, and each of the set phrases that end it."""
    head, tail = _split_off_phrase(sentence) if len(sentence) <= _LONGEST else (sentence, "")
    return [*_parts(head), tail] if tail else [sentence]


def _commonest(templates: Counter[str] | None) -> str | None:
    return templates.most_common(1)[0][0] if templates else None


def _sentences(english: str) -> list[str]:
    return sentences(_RUN_ON.sub(" ", english))


def _stop(english: str) -> str:
    """A title or a label has none."""
    return {".": "。", "。": "。", ":": "：", "?": "？", "!": "！"}.get(english.rstrip(")")[-1:], "")
