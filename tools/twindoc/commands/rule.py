"""`twindoc rule`."""

import argparse
import textwrap

from twindoc.lint.engine.rule import unknown_rule
from twindoc.lint.engine.selection import is_named
from twindoc.lint.rules import RULES
from twindoc.project.messages import Text, TwindocError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="a rule or a family; default: list them all")


def run(args: argparse.Namespace) -> int:
    if args.name and (cause := unknown_rule(args.name)):
        raise TwindocError(cause)
    rules = sorted(RULES.values(), key=lambda rule: rule.name)
    if not args.name:
        width = max(len(rule.name) for rule in rules)
        for rule in rules:
            print(f"{rule.name:{width}}  {rule.severity:7}  {rule.summary.say(args.lang)}")
    for rule in (rule for rule in rules if is_named(rule, [args.name])):
        print(f"{rule.name} ({rule.severity})\n\n{rule.summary.say(args.lang)}\n")
        print(Text("Wrong:", "错误示例：").say(args.lang), textwrap.indent(rule.wrong, "    "), sep="\n\n")
        print(Text("Right:", "正确示例：").say(args.lang), textwrap.indent(rule.right, "    "), sep="\n\n")
    return 0
