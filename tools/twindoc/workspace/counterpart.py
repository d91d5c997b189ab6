"""The English of a page, wherever that is: in a twin, in docstrings, or in the page itself."""

from functools import cached_property

from twindoc.alignment.passages import Passage, passages_of
from twindoc.alignment.review_texts import ReviewText, review_texts
from twindoc.api.english import English, english_of
from twindoc.api.record import Api, read_apis
from twindoc.document import Block, Document
from twindoc.language.lexicon import Lexicon
from twindoc.library import Description
from twindoc.project.messages import Text
from twindoc.readers import is_page
from twindoc.text.characters import HAS_HAN
from twindoc.workspace.workspace import Workspace, content


class Counterpart:
    """It asks the workspace only for what is wanted, so a result rests on no more than that."""

    def __init__(self, page: Document, workspace: Workspace) -> None:
        self.document, self.workspace = page, workspace
        self.apis = read_apis(page, workspace.style)

    @cached_property
    def twin(self) -> Document | None:
        path = self.document.source.path
        return self.workspace.english_twin(path) if is_page(path) else None

    @cached_property
    def english(self) -> list[tuple[Api, English]]:
        """Each API of the page that has an English text, with it."""
        if self.document.owner:
            return []
        twin_apis = read_apis(self.twin, self.workspace.style) if self.twin and self.apis else []
        found = [(api, english_of(api, self.twin, twin_apis, self._describe)) for api in self.apis]
        return [(api, english) for api, english in found if english]

    @cached_property
    def lexicon(self) -> Lexicon:
        self.workspace.ask(content, str(self.workspace.words_file))
        return self.workspace.lexicon

    @cached_property
    def passages(self) -> list[Passage]:
        page = self.document
        if not HAS_HAN.search(page.prose):
            return []
        guide = self.twin if page.is_chinese and not self.apis and not page.owner else None
        return passages_of(page, self.english if page.is_chinese else [], guide, self.lexicon)

    @cached_property
    def review_texts(self) -> list[ReviewText]:
        return review_texts(self.document, self.passages)

    @cached_property
    def partners(self) -> dict[Block, list[Block]]:
        """For each block of either language, those of the other that say the same."""
        found: dict[Block, list[Block]] = {}
        for chinese, english, *_ in self.passages:
            for own, others in ((chinese, english), (english, chinese)):
                found |= {unit.block: [other.block for other in others] for unit in own}
        return found

    def _describe(self, name: str) -> Description | Text | None:
        found = self.workspace.describe(name)
        if isinstance(found, Description) and found.file:
            self.workspace.ask(content, found.file)  # whose lines findings quote
        return found
