"""Judges a use of the library that a page shows. Whatever may be right is let be."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..resolve import Broken, Missing, resolve
from . import source
from .definitions import comes_from, definition_of, own_methods
from .description import is_static, names

_LONGEST_NOTICE = 200  # characters
_HAS_ANY_ATTRIBUTE = re.compile(r"setattr\(self\b|self\.__dict__|vars\(self\)|def __getattribute__")
_OF_ADD_ONS = re.compile(r"\.(?:ext|extensions|adapters|plugins|providers)$")  # others install modules there
# A notice opens the docstring, or follows its summary. It is about the object, and not one way to call it.
_NOTICE = re.compile(
    r"(?:(?:.+\n)+\n)??\s*?(?:^\.\. deprecated::.*\n\s*(?=\S)|^(?:Warning:\s*)?"
    r"(?=Deprecated\b|(?:API \S+|This (?:function|class|method|module)) (?:is|has been) deprecated))"
    r"(?!\w+ing\b|[^.]*\b(?:argument|parameter|keyword|[Ss]upport|behavio))(?P<words>(?:.+\n?)*)",
    re.MULTILINE,
)


def judge(use: str) -> dict[str, Any]:
    """Of the last part of a name, such as `lib.Client().send`. Empty if nobody can tell what it is.

    For a call, the name is followed by the number of positional arguments, and the keywords.
    """
    written, *arguments = use.split()
    name, (maker, is_instance, _) = written.replace("()", ""), written.partition("()")
    above, _, part = name.rpartition(".")
    try:
        kind = resolve(maker)[0] if is_instance else object
        if not inspect.isclass(kind) or _steps_before_init(kind):  # it may make another kind
            return {}
        found, owner = resolve(name)
    except Broken as broken:
        return {"error": broken.error}
    except Missing:
        return {"unknown": [part], "known": names(above)} if _lacks(above, part, bool(is_instance)) else {}
    if is_instance and inspect.isclass(found):  # a descriptor may give an instance something else
        return {}
    is_own_object = inspect.ismodule(owner) and comes_from(type(found), name.partition(".")[0])
    if not (inspect.ismodule(found) or inspect.isclass(found) or inspect.isroutine(found) or is_own_object):
        return {}
    if not arguments:
        return {"notice": _notice_of(found)}
    is_unbound = inspect.isroutine(found) and not hasattr(found, "__self__") and not is_static(owner, name)
    verdict = _bind(found, int(arguments[0]), arguments[1:], takes_self=bool(is_instance) and is_unbound)
    is_shorthand = inspect.isclass(owner) and not is_instance  # `Tensor.add(y)`, for any tensor's method
    return verdict | {"lacking": []} if is_shorthand else verdict


def is_never_quoted(name: str) -> bool:
    """Does no string in the package's source start with the name, with or without the package's own?"""
    package, _, rest = name.partition(".")
    return not any(re.search(f"['\"](?:{package}\\.)?{rest}", line) for line in _code_with(package, rest))


def _code_with(package: str, words: str) -> Iterator[str]:
    """Lines of the package's source, but for its examples."""
    for folder in getattr(resolve(package)[0], "__path__", []):
        for file in filter(Path.is_file, Path(folder).rglob("*.py")):
            if words in (text := file.read_text(encoding="utf-8", errors="replace")):
                yield from re.findall(rf"(?m)^(?! *>>>| *\.\.\.).*{re.escape(words)}.*", text)


def _steps_before_init(kind: Any) -> list[Any]:
    makers = [each.__new__ for each in kind.__mro__] if inspect.isfunction(kind.__new__) else []
    return list(filter(inspect.isfunction, [each.__call__ for each in type(kind).__mro__] + makers))


def _lacks(name: str, part: str, is_instance: bool) -> bool:
    """Not if its source may set that part, or if `optimizer` may be an `Optimizer`, and not the module."""
    owner, package, last = resolve(name)[0], name.partition(".")[0], name.rpartition(".")[2]
    is_module = inspect.ismodule(owner) and not hasattr(type(owner), "__getattr__")
    if is_module and part.islower() and (_OF_ADD_ONS.search(name) or not getattr(owner, "__file__", None)):
        return False
    compiled = filter(inspect.isbuiltin, vars(owner).values() if is_module else ())
    if any(comes_from(each, package) for each in compiled) and any(_code_with(package, f"{last}.{part}(")):
        return False  # a build for GPUs may have it
    if is_module or source.file_of(name):  # an object may hide the module of its name
        namesakes = [each for key, each in vars(owner).items() if key.lower().endswith(last)]
        is_named = re.search(rf"\b{part}\b", source.text_of(owner.__name__ if is_module else name))
        return not is_named and not any(inspect.isclass(each) and hasattr(each, part) for each in namesakes)
    bases = owner.__mro__ if inspect.isclass(owner) else type(owner).__mro__
    homes = {getattr(each, "__module__", "") for base in bases for each in (base, *own_methods(base))}
    text = "".join(map(source.text_of, homes - {"typing"}))
    is_open = _HAS_ANY_ATTRIBUTE.search(text) or any("__getattr__" in vars(base) for base in bases)
    may_have_any = inspect.isroutine(owner) or (is_open and (is_instance or not inspect.isclass(owner)))
    return not may_have_any and not re.search(rf"\.{part}\b|\b{part}:", text)


def _notice_of(found: Any) -> str:
    """What the library says, if it marks the object as deprecated."""
    marked = getattr(found, "__dict__", {}).get("__deprecated__")
    match = _NOTICE.match(inspect.cleandoc(found.__doc__)) if isinstance(found.__doc__, str) else None
    words = marked if isinstance(marked, str) else match["words"] if match else ""
    return " ".join(words.split())[:_LONGEST_NOTICE]


def _bind(found: Any, count: int, keywords: list[str], takes_self: bool) -> dict[str, Any]:
    if inspect.isclass(found) and (steps := _steps_before_init(found)):
        found, takes_self = (found.__init__ if all(map(source.only_hands_on, steps)) else steps[0]), True
    try:
        listed = list(inspect.signature(found).parameters.values())
    except (TypeError, ValueError):
        return {}
    kinds = {each.kind.name for each in listed}
    positional = [each.name for each in listed if each.kind <= each.POSITIONAL_OR_KEYWORD]
    known = [each.name for each in listed if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)]
    unknown = [] if "VAR_KEYWORD" in kinds else [each for each in keywords if each not in known]
    function = found.__init__ if inspect.isclass(found) else found
    if hasattr(function, "__wrapped__"):  # its decorator may rename arguments, or supply some
        text = source.text_of(getattr(definition_of(function), "__module__", ""))
        unknown = [each for each in unknown if not re.search(f"['\"]{each}['\"]", text)]
        return {"unknown": unknown, "known": known}
    if count + takes_self > len(positional) and "VAR_POSITIONAL" not in kinds:
        return {"most": len(positional) - takes_self}
    optional = getattr(function, "__kwdefaults__", None) or ()  # a default may be `Parameter.empty` itself
    unfilled = {*positional, *known} - {*positional[: count + takes_self], *keywords, *optional}
    lacking = [each.name for each in listed if each.name in unfilled and each.default is each.empty]
    return {"unknown": unknown, "known": known, "lacking": lacking}
