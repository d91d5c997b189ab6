"""Passages in batches, each as one request."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from twindoc.language.lexicon import Lexicon
from twindoc.language.stems import WORD, stem, stems
from twindoc.model.chat import Request
from twindoc.project.messages import Text, count
from twindoc.review.collecting import Item
from twindoc.text.characters import count_han
from twindoc.workspace.workspace import Workspace

# A request is named by its passages' ids, so that its reply can be taken with no memory of it, even after
# other passages were edited. Batch services allow a name 64 characters.
_ID_LENGTH = 6
_MOST_PASSAGES = 10
LONGEST = 8000  # characters in a batch, and so in a passage
_CONTEXT = 300  # characters of each side of a neighbour
_LETTERS_PER_TOKEN = 3.5
_LEAST_USES = 5  # passages, for a translation to be a habit
_USUAL_SHARE = 0.75  # of the passages whose English has the word


def id_of(item: Item) -> str:
    return item.key[:_ID_LENGTH]


def ids_in(name: str) -> list[str]:
    return [name[start : start + _ID_LENGTH] for start in range(0, len(name), _ID_LENGTH)]


def size_of(item: Item) -> int:
    return len(item.en) + len(item.zh)


def requests_for(pending: Iterable[Item], every: Sequence[Item], workspace: Workspace) -> dict[str, Request]:
    """By name. `every` holds the neighbours too, in reading order."""
    adjacent = [(first, second) for first, second in pairwise(every) if first.path == second.path]
    before, after = {second: first for first, second in adjacent}, dict(adjacent)
    usual = _usual_words(every, workspace.lexicon)
    instructions = Path(__file__).with_name("instructions.txt").read_text("utf-8")
    requests = {}
    for batch in _batches(pending):
        passages = []
        for item in batch:
            passage: dict[str, object] = {"id": id_of(item), "en": item.en, "zh": item.zh}
            passage |= _filled(about=item.about, original=item.original if item.en else "")
            for name, neighbour in (("before", before.get(item)), ("after", after.get(item))):
                if neighbour and neighbour not in batch and item.en:
                    near = slice(-_CONTEXT, None) if name == "before" else slice(_CONTEXT)
                    passage[name] = {"en": neighbour.en[near], "zh": neighbour.zh[near]}
            passages.append(passage)
        prescribed = workspace.glossary.terms_in(" ".join(item.en for item in batch))
        question = _filled(glossary=prescribed, usual=_departures(batch, usual), passages=passages)
        messages = [
            {"role": "system", "content": instructions},
            {"role": "user", "content": json.dumps(question, ensure_ascii=False)},
        ]
        requests["".join(map(id_of, batch))] = Request(messages, wants_json=True)
    return requests


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    for item in items:
        if len(batch) == _MOST_PASSAGES or sum(map(size_of, [*batch, item])) > LONGEST:
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch


def _usual_words(items: Iterable[Item], lexicon: Lexicon) -> dict[str, str]:
    """By English stem, the Chinese that the project usually writes."""
    uses: Counter[str] = Counter()
    renderings: dict[str, Counter[str]] = defaultdict(Counter)
    for english, chinese in {(item.en, item.zh) for item in items if item.en}:
        said = set(stems(english))
        uses.update(said)
        for word in {word for word in lexicon.words(chinese) if len(word) > 1}:
            for each in said.intersection(lexicon.translations(word)):
                renderings[each][word] += 1
    return {
        each: word
        for each, words in renderings.items()
        for word, times in sorted(words.items())
        if times >= max(_LEAST_USES, _USUAL_SHARE * uses[each])
    }


def _departures(items: Sequence[Item], usual: dict[str, str]) -> dict[str, str]:
    """Only the usual words from which a passage departs: the rest would cost tokens and tell nothing."""
    found = {}
    for item in items:
        for word in WORD.findall(item.en):
            if (chinese := usual.get(stem(word))) and chinese not in item.zh:
                found[word.lower()] = chinese
    return found


def _filled(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value}


def cost_of(requests: Mapping[str, Request]) -> Text:
    """Tokens are counted roughly, for each model has its own tokeniser."""
    text = "".join(message["content"] for request in requests.values() for message in request.messages)
    han, passages = count_han(text), sum(len(ids_in(name)) for name in requests)
    tokens = round(han + (len(text) - han) / _LETTERS_PER_TOKEN)
    return Text(
        f"{count(passages, 'passage')} to review, in {count(len(requests), 'request')} "
        f"of about {tokens:,} tokens in all.",
        f"有 {passages} 段待审校，分为 {len(requests)} 个请求，共约 {tokens:,} 个 token。",
    )
