"""The comments that switch rules off."""

from collections.abc import Iterator

from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import RULES, Fault, rule, unknown_rule, whole
from twindoc.project.messages import Text

UNUSED_SUPPRESSION = "markup/unused-suppression"


@rule(UNUSED_SUPPRESSION, "warning")
def unused_suppression(context: Context) -> Iterator[Fault]:
    """A comment switches off a rule that does not exist, or that has nothing to report there.

    注释关闭的规则不存在，或者这条规则在此处本来就不会报告。

    Wrong::

        .. twindoc: ignore spacing

        返回 Tensor。

    Right::

        .. twindoc: ignore spacing

        返回Tensor。
    """
    for suppression in context.suppressions.all:
        name = suppression.name.text
        meant = [each for each in RULES.values() if name in ("", each.name, each.family)]
        # A rule that this run leaves out may have found something.
        all_ran = all(each in context.rules or (each.needs_package and len(meant) > 1) for each in meant)
        if name and (cause := unknown_rule(name)):
            yield whole(suppression.name, cause)
        elif not suppression.used and all_ran:
            message = Text("this switches off nothing; remove it", "这条注释没有屏蔽任何问题，可以删去")
            yield whole(suppression.name, message)
