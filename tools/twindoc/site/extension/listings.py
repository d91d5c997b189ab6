"""Example code as readers see it."""

import re

from docutils import nodes

_PROMPT = re.compile(r"^>>>(?: |$)", re.MULTILINE)
_STRING = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_RUNNER_DIRECTIVE = re.compile(rf"""((?:[^#'"]|{_STRING})*?(?:#.*?)??)\s*#\s*x?doc(?:test:|\s*:\s*[+-]).*""")


def listing(code: str) -> nodes.literal_block:
    shown = without_runner_directives(_with_prompts_at_the_margin(code))
    language = "pycon" if _PROMPT.search(shown) else "python"
    # force: real examples print things that no lexer knows. trim_flags: Sphinx's trimming cuts strings.
    return nodes.literal_block(shown, shown, language=language, force=True, trim_flags=False)


def _with_prompts_at_the_margin(code: str) -> str:
    """Output that stands further left than its prompts leaves them indented, where no lexer sees them."""
    indent = re.match(r"\n*( +)>>>", code)
    return re.sub(rf"(?m)^{indent[1]}(?=>>>|\.\.\.)", "", code) if indent else code


def without_runner_directives(code: str) -> str:
    is_session = bool(_PROMPT.search(code))
    lines = []
    for line in code.split("\n"):
        if is_session and not line.lstrip().startswith((">>>", "...")):
            lines.append("" if line.strip() == "<BLANKLINE>" else line)
        elif "doc" not in line or not (match := _RUNNER_DIRECTIVE.fullmatch(line)):
            lines.append(line)
        elif match[1].strip() not in ("", ">>>", "..."):
            lines.append(match[1])
    return "\n".join(lines).strip("\n")
