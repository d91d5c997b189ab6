"""A page as every part sees it, whatever its markup: blocks, inline markup and masked prose."""

from twindoc.document.blocks import Block, Kind
from twindoc.document.document import Copy, Document, Markup, Owner, Problem, Trouble
from twindoc.document.inlines import CODE, MARK, PENDING, Inline, InlineKind, Run
