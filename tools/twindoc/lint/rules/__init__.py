"""The rules. Importing this package registers them all."""

from twindoc.lint.rule import RULES
from twindoc.lint.rules import (  # noqa: F401
    claims,
    markup_blocks,
    markup_comments,
    markup_formulas,
    markup_inline,
    markup_links,
    parity,
    parity_blocks,
    punctuation,
    punctuation_brackets,
    signature,
    signature_package,
    spacing,
    structure,
    structure_names,
    terms,
    untranslated,
)

__all__ = ["RULES"]
