"""A project's house style, inferred from what most of its pages do."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, Literal

from twindoc.api.record import Api, read_apis
from twindoc.api.style import UPPER, Role, Style, name_forms
from twindoc.document import Document, Kind
from twindoc.glossary import load_glossary
from twindoc.lint.engine.prose import Prose, is_chinese, prose_of
from twindoc.lint.rules.punctuation.marks import habits_at, is_chinese_mark
from twindoc.readers import is_page
from twindoc.text.characters import HAN, HAS_HAN

_BOUNDARY = re.compile(f"[{HAN}]( ?)(?=[A-Za-z0-9])|[A-Za-z0-9]( ?)(?=[{HAN}])")
_AFTER_STOP = re.compile(f"。( ?)(?=[{HAN}A-Za-z])")
_SECTIONS: tuple[Role, ...] = ("parameters", "shape", "returns", "examples")
# The share of cases that must follow a habit. With fewer, its rule would flood the project with findings.
_KEPT = 0.8
_STRICTLY_KEPT = 0.95
# So many cases against a rule, with such a share of all, are a habit and no slip.
_ENOUGH, _HABIT = 8, 0.4
_OFTEN = 5  # uses, of a spelling that is at least as common as the glossary's


class StyleSurvey:
    def __init__(self) -> None:
        self._votes: dict[str, Counter[Any]] = defaultdict(Counter)
        self._spellings: Counter[str] = Counter()
        # By setting and form, since a house may keep a habit in its headings alone, say.
        self._keeps_rule: dict[tuple[str, str], list[bool]] = defaultdict(list)

    def note(self, page: Document) -> None:
        """Count what one Chinese page, catalogue or docstring does."""
        for prose in (prose_of(run, page) for run in page.runs if is_chinese(run)):
            for match in _BOUNDARY.finditer(prose.text):
                self._vote("spaced", bool(match[1] or match[2]))
            self._note_marks(prose, page)
            self._spellings.update(re.findall("[A-Za-z]+", prose.text))
        apis = read_apis(page) if is_page(page.source.path) else []
        for api in apis:
            for entry in api.parameters:
                if entry.head and entry.head.separator.strip():
                    self._vote("separator", entry.head.separator)
                if api.signature.defaults.get(entry.name):
                    self._vote("optional", entry.optional)
        main = [api for api in apis if not api.owner]
        if len(main) == 1:
            self._note_api(page, main[0])

    def _note_marks(self, prose: Prose, page: Document) -> None:
        text = prose.text
        for mark in re.finditer("[,.:，。：、]", text) if HAS_HAN.search(text) else ():
            habit, is_full = next(habits_at(prose, mark.start()), None), not mark[0].isascii()
            if habit and (is_full or is_chinese_mark(prose, mark.start())):
                self._keeps_rule[habit].append(is_full)
                if habit[0] == "after_name":  # a list of labels is written one way on purpose
                    self._keeps_rule["after_name", f"{habit[1]} in {page.source.path}"].append(is_full)
        for start, close in prose.pairs:
            if min(start, close) >= 0 and text[start] in "(（":
                form = "aside" if HAS_HAN.search(text, start, close) else "gloss"
                self._keeps_rule["brackets", f"{form} in {prose.setting.kind.name}"].append(
                    text[start] == "（"
                )
        self._keeps_rule["after_stop", ""] += [not space for space in _AFTER_STOP.findall(text)]

    def _note_api(self, page: Document, api: Api) -> None:
        if "." in api.name:
            self._vote("package", api.name.partition(".")[0])
        title = next((block.run.text for block in page.above(api.block, Kind.TITLE) if block.run), "")
        label = next((block.argument[0].text for block in page.above(api.block, Kind.LABEL)), "")
        self._vote("title", _pattern(title.replace("\\", ""), api.name))
        self._vote("label", _pattern(label.removesuffix(UPPER), api.name))
        for section in api.sections:
            if section.role in _SECTIONS:
                self._vote("sections", section.form)
                self._vote(section.role, section.word.text)
        examples = api.section("examples")
        is_pasted = examples and any(block.is_code for block in examples.blocks)
        self._vote("example", "copied" if page.copies else "pasted" if is_pasted else "none")

    def _vote(self, question: str, answer: object) -> None:
        self._votes[question][answer] += 1

    def _usual(self, question: str, default: Any) -> Any:
        return next((answer for answer, _ in self._votes[question].most_common(1)), default)

    def _share(self, question: str, answer: object) -> float:
        votes = self._votes[question]
        return votes[answer] / votes.total() if votes else 1.0

    @property
    def package(self) -> str | None:
        return self._usual("package", None)  # type: ignore[no-any-return]

    @property
    def style(self) -> Style:
        default = Style()
        headings = {role: self._usual(role, default.heading(role)) for role in _SECTIONS}
        habits: dict[str, Any] = {
            setting: "any"
            for (setting, _), kept in self._keeps_rule.items()
            if kept.count(False) >= max(_ENOUGH, _HABIT * len(kept))
        }
        return Style(
            spacing=self._spacing(),
            **habits,
            spellings=tuple(self._own_spellings()),
            separator=self._usual("separator", default.separator),
            label=self._usual("label", default.label),
            title=self._usual("title", default.title),
            sections=self._sections(),
            mark_optional=self._share("optional", True) >= _KEPT,
            headings={role: word for role, word in headings.items() if word != default.heading(role)},
        )

    def _own_spellings(self) -> Iterator[str]:
        used = self._spellings
        for (kind, usual), term in load_glossary(()).terms.items():
            if kind == "case":
                yield from (word for word in term.variants if used[word] >= max(_OFTEN, used[usual]))

    def _spacing(self) -> Literal["always", "never", "any"]:
        if self._share("spaced", True) >= _KEPT:
            return "always"
        return "never" if self._share("spaced", False) >= _STRICTLY_KEPT else "any"

    def _sections(self) -> Literal["titles", "plain", "any"]:
        if self._share("sections", "title") >= _KEPT:
            return "titles"
        return "plain" if self._share("sections", "plain") >= _KEPT else "any"

    @property
    def ignored(self) -> list[str]:
        """Rules that would only object to how this project handles its examples."""
        by_habit = {"pasted": ["structure/pasted-example"], "none": ["parity/example"], "copied": []}
        return by_habit[self._usual("example", "copied")]


def _pattern(text: str, name: str) -> str:
    """The pattern that gives this text for this name; empty when the name is not in it."""
    for placeholder, form in name_forms(name).items():
        if form in text:
            return text.replace(form, placeholder, 1)
    return ""
