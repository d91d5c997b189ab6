"""What is kept of each page for search and for lists of pages: its names, its text, and whom it mentions."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import docname_join

from twindoc.language.sentences import sentences
from twindoc.site.extension.notes import all_notes, page_notes
from twindoc.site.extension.workspaces import workspace_of
from twindoc.site.theme.plain import plain
from twindoc.site.theme.sections import PageSection, declared_name, sections_of

_DOTTED = re.compile(r"\b[A-Za-z_]\w*(?:\.\w+)+", re.ASCII)
# A link that takes its words from another page, which may not have been read yet.
_UNTITLED = re.compile("\ue003(.*?)\ue004")
_CODE = (nodes.literal_block, nodes.doctest_block)


class SectionText(NamedTuple):
    anchor: str
    heading: str
    text: str


class Extract(NamedTuple):
    names: dict[str, str]  # of the APIs that it describes, each with its anchor
    summary: str
    passages: list[SectionText]
    mentions: set[str]  # the labels, pages and APIs that it links to, or uses in its code


def extract_of(env: BuildEnvironment, page: str) -> Extract:
    extract: Extract = all_notes(env)[page].extras["search"]
    return extract


def with_titles(env: BuildEnvironment, text: str) -> str:
    """An extract's text as the page shows it."""
    labels = env.domains.standard_domain.labels

    def title(link: re.Match[str]) -> str:
        if link[1] in labels:
            return str(labels[link[1]][2])
        return env.titles[link[1]].astext() if link[1] in env.titles else link[1]

    return _UNTITLED.sub(title, text)


def first_sentence(env: BuildEnvironment, page: str) -> str:
    first_paragraph = with_titles(env, extract_of(env, page).summary).partition("\n")[0]
    return next(iter(sentences(first_paragraph)), "")


def is_generated(env: BuildEnvironment, page: str) -> bool:
    return env.doc2path(page).is_relative_to(env.doctreedir)


def mentions_of_pages(env: BuildEnvironment) -> Counter[str]:
    """For each page, how many others mention it."""
    homes = {page: page for page in env.titles}
    homes |= {label: page for label, (page, _) in env.domains.standard_domain.anonlabels.items()}
    homes |= {name: page for page in sorted(env.titles) for name in extract_of(env, page).names}
    counts: Counter[str] = Counter()
    for page in env.titles:
        counts.update({homes[each] for each in extract_of(env, page).mentions if each in homes} - {page})
    return counts


def _names(sections: list[PageSection]) -> dict[str, str]:
    names: dict[str, str] = {}
    owner = ""
    for section in sections:
        for signature in (block for block in section.blocks if isinstance(block, addnodes.desc_signature)):
            # The signature under a member's heading has neither an anchor nor the full name.
            if (name := declared_name(signature)) and (signature["ids"] or not section.member):
                names.setdefault(name, "".join(signature["ids"][:1]) if names else "")
                owner = name if signature.parent["objtype"] == "class" else owner
        is_known = any(name.endswith(f".{section.member}") for name in names)
        if owner and section.member and not is_known:  # a member may be only a heading in its class's page
            names[f"{owner}.{section.member}"] = section.anchor
    return names


def _opening(sections: list[PageSection]) -> Iterator[nodes.paragraph]:
    """A first paragraph that is only a name in bold does not say enough."""
    for block in (block for section in sections if not section.role for block in section.blocks):
        if isinstance(block, nodes.paragraph) and not isinstance(block.parent, nodes.field_body):
            yield block
            if not all(isinstance(child, nodes.strong) for child in block.children):
                return


class _Reader:
    def __init__(self, page: str) -> None:
        self.page = page
        self.mentions: set[str] = set()

    def text(self, block: nodes.Element) -> str:
        return plain(block, self._link_text)

    def _link_text(self, link: addnodes.pending_xref) -> str:
        target: str = link["reftarget"]
        if link["reftype"] == "doc":
            target = docname_join(self.page, target)
        self.mentions.add(target)
        is_untitled = link["reftype"] in ("doc", "ref") and not link.get("refexplicit")
        return f"\ue003{target}\ue004" if is_untitled else link.astext()

    def passage(self, section: PageSection, with_code: bool) -> SectionText:
        texts = []
        for block in section.blocks:
            if isinstance(block, _CODE):
                self.mentions.update(_DOTTED.findall(block.astext()))
            if with_code or not isinstance(block, (*_CODE, addnodes.desc_signature)):
                texts.append(self.text(block))
        lines = (line.strip() for text in texts for line in text.split("\n"))
        text = "\n".join(dict.fromkeys(line for line in lines if line and line != section.title))
        heading = f"{section.member} › {section.title}" if section.member and section.role else section.title
        return SectionText(section.anchor, heading if section.opener is not None else "", text)


def note_extract(app: Sphinx, doctree: nodes.document) -> None:
    sections = sections_of(doctree, workspace_of(app.env).style)
    reader, names = _Reader(app.env.docname), _names(sections)
    # An API's example names many others, and would be found in their place.
    passages = [reader.passage(section, with_code=not names) for section in sections]
    summary = "\n".join(map(reader.text, _opening(sections)))
    page_notes(app.env).extras["search"] = Extract(names, summary, passages, reader.mentions)
