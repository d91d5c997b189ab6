"""The JavaScript in MDX and in Vue's Markdown, as the sources of patterns. It is kept in any Markdown."""

_NESTING = 8  # of braces, in a component that is defined on the page

EXPRESSION = r"\{(?:[^{}]|" * _NESTING + r"\{[^{}]*\}" + r")*\}" * _NESTING
COMPONENT = rf"""</?(?:[A-Z][\w.]*(?:\s(?:"[^"]*"|'[^']*'|{EXPRESSION}|[^"'<>{{}}])*)?/?)?>"""
_MODULE = r"""import (?:[\w\s,*{}]+ from )?["']|export (?:async|class|const|default|function|let|var|[{*])"""
# Whole lines of it. An import or an export runs to the next blank line outside braces.
LINES = (
    rf"(?:(?={_MODULE})(?:{EXPRESSION}|[^{{\n]|\n(?!\s*\n|\Z))+|(?:(?:{COMPONENT}|{EXPRESSION})[ \t]*)+)\n"
)
