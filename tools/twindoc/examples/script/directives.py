"""Reads `# doctest: ...` comments, in the spellings of doctest, xdoctest and their plugins."""

import doctest
import re
from typing import NamedTuple

# doctest's other options loosen a comparison that is loose already, or change only its report.
KNOWN = {
    *doctest.OPTIONFLAGS_BY_NAME,
    *("REQUIRES", "TIMEOUT", "SOLO", "IGNORE_WANT", "IGNORE_OUTPUT", "IGNORE_RESULT", "IGNORE_WHITESPACE"),
    *("NORMALIZE_REPR", "FLOAT_CMP", "NUMBER", "ALLOW_UNICODE", "ALLOW_BYTES", "IGNORE_WARNINGS"),
}

_OPENING = re.compile(r"#\s*x?doc(?:test)?\s*:\s*", re.IGNORECASE)
_DIRECTIVE = re.compile(
    r"""[\s,]*(?P<sign>[+-]?)\ ?(?P<name>\w+)
    (?:\ ?\((?P<argument>\s*(?P<quote>['"]).*?(?P=quote)\s*(?=\))|(?:[^()]|\([^()]*\))*(?=\))|.*)\)?)?""",
    re.VERBOSE,
)


class Directive(NamedTuple):
    name: str
    on: bool
    argument: str

    @property
    def conditions(self) -> list[str]:
        return [condition for condition in re.sub(r"""[\s'"]""", "", self.argument).split(",") if condition]


def read_directives(comment: str) -> list[Directive]:
    found = []
    for opening in _OPENING.finditer(comment):
        position = opening.end()
        while (match := _DIRECTIVE.match(comment, position)) and (match["sign"] or match["name"] in KNOWN):
            argument = (match["argument"] or "").strip()
            unquoted = argument[1:-1] if match["quote"] else argument
            found.append(Directive(match["name"].upper(), match["sign"] != "-", unquoted))
            position = match.end()
    return found
