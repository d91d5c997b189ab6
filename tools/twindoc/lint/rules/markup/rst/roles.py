"""Roles that are mistyped."""

import re
from collections.abc import Iterator

from twindoc.document import Kind, Run
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, fault, rule
from twindoc.lint.rules.markup.rst.inlines import BACKQUOTED
from twindoc.project.messages import Text
from twindoc.readers.directives import ROLES, SHORTEST_NAME
from twindoc.text.spelling import slip_of

_BROKEN_ROLE = re.compile(
    rf"(?P<lead>[:：]?)(?<![\w.-])(?P<name>{'|'.join(ROLES)})(?P<tail> ?[:：]{{0,2}} *)`(?P<more>`?)",
    re.ASCII,
)
_MAYBE_BROKEN_ROLE = re.compile(r"[:：](?:[ :：`]+`|[a-z]+ *`)|(?:(?<!:math)(?<!:ref)(?<!:attr):|：)`")
_BARE_ROLE = re.compile(
    r":(?<![\w:]:)(ref|attr|class|func|meth|math):(\[[^\]]*\]|[\w.]*\w)(?![\w.]*`)", re.ASCII
)


@rule("markup/broken-role", markup="rst", fixes=True)
def broken_role(context: Context) -> Iterator[Fault]:
    """A role is mistyped, so readers see its name. Unknown roles are left to the project's extensions.

    角色的写法有误，读者会看到角色名。未知的角色视为项目自己的扩展，不予报告。

    Wrong::

        形状为 :math: `[N, C]`。

    Right::

        形状为 :math:`[N, C]`。
    """
    defining = (block for block in context.document.all(Kind.OTHER) if block.name == "role" and block.body)
    known = {*ROLES, *(block.body[0].text.partition("(")[0].strip() for block in defining)}
    for run in context.document.runs:
        if _MAYBE_BROKEN_ROLE.search(run.text):
            yield from _wrong_colons(run)
        if _BARE_ROLE.search(run.text):
            yield from _no_backquotes(run)
        yield from _misspelt(run, known)


def _wrong_colons(run: Run) -> Iterator[Fault]:
    quoted = [each for each in run.inlines if each.kind in BACKQUOTED]
    for match in _BROKEN_ROLE.finditer(run.text):
        lead, name, tail = match["lead"], match["name"], match["tail"]
        is_right = lead + tail == "::" and not match["more"]
        is_quoted = any(each.start < match.start() < each.end for each in quoted)
        if not is_right and not is_quoted and _is_meant_as_role(lead, name, tail):
            wanted = f":{name}:`"
            message = Text(f"this role is mistyped; write {wanted}…`", f"角色的写法有误，应写作 {wanted}…`")
            yield fault(run, *match.span(), message, None if match["more"] else wanted, safe=lead == ":")


def _is_meant_as_role(lead: str, name: str, tail: str) -> bool:
    """Ordinary words may read "class: `X`", but not "math:`x`" or ":math `x`"."""
    if lead == ":" and not tail.isspace():
        return True
    if tail == ":":
        return name in ("math", "ref", "attr")
    return lead == tail == "：" and name in ("math", "ref")


def _no_backquotes(run: Run) -> Iterator[Fault]:
    for match in _BARE_ROLE.finditer(run.without()):
        wanted = f":{match[1]}:`{match[2]}`"
        message = Text(f"this role has no backquotes; write {wanted}", f"角色缺少反引号，应写作 {wanted}")
        yield fault(run, *match.span(), message, wanted, safe=False)


def _misspelt(run: Run, known: set[str]) -> Iterator[Fault]:
    for inline in run.inlines:
        role = inline.role.lower().removeprefix("py:")
        if role and role not in known and (meant := slip_of(role, ROLES, SHORTEST_NAME)):
            start = run.text.index(inline.role, inline.start)
            message = Text(
                f"there is no role {role}; write {meant}", f"没有名为 {role} 的角色，应写作 {meant}"
            )
            yield fault(run, start, start + len(inline.role), message, meant, safe=False)
