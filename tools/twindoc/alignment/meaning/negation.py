"""A negation that only one language has, in a clause that is otherwise the same."""

from collections.abc import Iterator

from twindoc.alignment.matching import Bag
from twindoc.alignment.meaning.mentions import TRUTH, mentions
from twindoc.alignment.meaning.reading import CLOSE, Difference, Placed, Reading, text_of
from twindoc.language.cues import NEGATIVE, NEGATOR
from twindoc.project.messages import Text
from twindoc.text.source import Span

_SHORTEST_CLAUSE = 2  # words; a shorter one is the same as too many others
_GAINED = Text("only the Chinese has this negation", "只有中文有这个否定词")
_LOST = Text("the English denies this, and the Chinese does not", "英文在此处是否定的，中文却是肯定的")


def negations(reading: Reading) -> Iterator[Difference]:
    surplus = len(NEGATOR.findall(text_of(reading.chinese))) - len(NEGATOR.findall(text_of(reading.english)))
    for chinese, english, _ in reading.pairings:
        if _truths(chinese) != _truths(english):  # "if False, it is not kept" is 为 True 时保留
            continue
        if surplus > 0:
            for denied, affirmed in _contradicted(chinese, english):
                yield Difference("negation", _GAINED, denied, affirmed)
        elif surplus < 0:
            for denied, affirmed in _contradicted(english, chinese):
                yield Difference("negation", _LOST, affirmed, denied)


def _truths(sentences: list[Placed]) -> set[str]:
    return {each.value for sentence in sentences for each in mentions(sentence) if each.group == TRUTH}


def _contradicted(own: list[Placed], others: list[Placed]) -> Iterator[tuple[Span, Span]]:
    """Each negation, and the clause of the other language that lacks it.

    They must agree word for word, since a further word may hold the negation, as "cease" does.
    """
    if NEGATIVE.search(text_of(others)):
        return
    for where in own:
        for negator in NEGATOR.finditer(where.sentence.text):
            denied = Bag.of(NEGATOR.sub(" ", where.sentence.clause(negator.start())), where.sentence.lexicon)
            likeness, _, span = max(_clauses(others, denied))
            if likeness == 1 and len(denied.words) >= _SHORTEST_CLAUSE and not _is_affirmed_too(own, denied):
                yield where.span(*negator.span()), span


def _is_affirmed_too(sentences: list[Placed], denied: Bag) -> bool:
    """They may tell both cases, and the other language only one."""
    return any(fit >= CLOSE and not NEGATOR.search(clause) for fit, clause, _ in _clauses(sentences, denied))


def _clauses(sentences: list[Placed], like: Bag) -> Iterator[tuple[float, str, Span]]:
    for where in sentences:
        for start, end in where.sentence.clauses:
            clause = where.sentence.text[start:end]
            yield like.likeness(Bag.of(clause, where.sentence.lexicon)), clause, where.span(start, end)
