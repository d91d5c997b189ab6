"""What a reference page shows of an object beyond its description, and which members it has."""

from __future__ import annotations

import dataclasses
import enum
import inspect
from types import ModuleType
from typing import Any, TypeVar

from ..resolve import resolve
from ..visibility import is_public
from . import source
from .annotations import TypeSpeller
from .definitions import comes_from, definition_of, own_methods
from .description import describe, safe_repr, signature_of, text_attribute
from .overloads import overloads

_LONGEST_VALUE = 200  # characters; a longer value is shown as `...`


def details(name: str) -> dict[str, Any]:
    """The description with more fields, or why there is no such thing."""
    described = describe(name)
    if "error" in described:
        return described
    try:
        return _details(name, described)
    except Exception:  # its owner is missing too, or is a proxy or a metaclass, which raise all sorts
        return described


def _details(name: str, described: dict[str, Any]) -> dict[str, Any]:
    above, _, key = name.rpartition(".")
    found, owner = (None, resolve(above)[0]) if "missing" in described else resolve(name)
    if described.get("kind", "data") == "data" or _is_slot(found):
        return _attribute(key, found, owner, described)
    module, types = described["module"], TypeSpeller()
    function = definition_of(_constructor(found) if inspect.isclass(found) else found)
    # A constructor may be inherited from another module, whose names its annotations use.
    context = function.__module__ if inspect.isfunction(function) else module
    annotations = described["annotations"]
    if described["kind"] == "property":
        annotations = annotations or signature_of(function, unbound=True)["annotations"]
    fields: dict[str, Any] = {
        "annotations": {each: types.spell(text, context) for each, text in annotations.items()},
        "modifiers": _modifiers(definition_of(found), inspect.getattr_static(owner, key, None)),
        "overloads": overloads(function, described["kind"], types),
        "place": (described["file"], described["line"] or 1),
    }
    if inspect.isclass(found):
        fields["place"] = source.class_place(_home(found), described["qualname"]) or fields["place"]
        fields["bases"] = [types.spell(each, module) for each in _bases(found)]
        fields["inherits_signature"] = not {"__init__", "__new__"} & vars(found).keys()
        fields["annotations"].pop("return", None)
    return {**described, **fields, "meanings": types.meanings}


def members(name: str) -> list[tuple[str, bool]]:
    """A class's members or a module's constants, in written order, and whether each is inherited."""
    owner = resolve(name)[0]
    if inspect.ismodule(owner):
        return [(key, False) for key in _constants(owner)]
    found: dict[str, bool] = {}
    package = name.partition(".")[0]
    for base in getattr(owner, "__mro__", ()):
        if base is owner or comes_from(base, package):
            for key in (*_attributes(base), *vars(base)):
                if is_public(key) or _is_special_method(key, vars(base).get(key), package):
                    found.setdefault(key, base is not owner)
    return list(found.items())


def _constants(module: Any) -> list[str]:
    """Those that `__all__` lists; without it, those that are documented or in capitals."""
    listed = getattr(module, "__all__", None)
    found = {}
    for key, value in list(vars(module).items()):
        if not is_public(key, listed) or callable(value) or isinstance(value, (ModuleType, TypeVar)):
            continue
        attribute = source.constant(module.__name__, key)
        if not attribute:
            continue
        is_own = f"{attribute.module}.".startswith(f"{module.__name__}.")
        if listed is not None or (is_own and (attribute.comment or key.isupper())):
            found[key] = attribute
    return sorted(found, key=found.__getitem__)


def _is_special_method(key: str, value: Any, package: str) -> bool:
    is_special = key.startswith("__") and key.endswith("__") and key not in ("__init__", "__new__")
    return is_special and inspect.isfunction(value) and comes_from(value, package)


def _home(found: type) -> str:
    """The module in which a class was written."""
    claimed = str(getattr(found, "__module__", ""))
    for method in own_methods(found):
        if comes_from(method, claimed.partition(".")[0]):
            return method.__module__
    return claimed


def _attributes(found: type) -> dict[str, source.Attribute]:
    return source.attributes(_home(found), found.__qualname__)


def _is_slot(found: Any) -> bool:
    """Of a class with slots or of a named tuple, which Python makes look like a property."""
    return inspect.ismemberdescriptor(found) or type(found).__name__ == "_tuplegetter"


def _assignment(owner: Any, key: str) -> source.Attribute | None:
    if inspect.ismodule(owner):
        return source.constant(owner.__name__, key)
    for base in owner.__mro__ if inspect.isclass(owner) else ():
        if key in _attributes(base):
            return _attributes(base)[key]
    return None


def _attribute(key: str, found: Any, owner: Any, described: dict[str, Any]) -> dict[str, Any]:
    """A constant, a field or an enum's member. Its value is shown as written, not as this machine has it."""
    types = TypeSpeller()
    attribute = _assignment(owner, key)
    if attribute is None:
        if "missing" in described:
            return described
        attribute = source.Attribute("", 0, "", "", "")
    value = (
        safe_repr(found.value) if isinstance(found, enum.Enum) and owner is type(found) else attribute.value
    )
    docstring = described.get("docstring", "")
    if _is_slot(found) or text_attribute(found, "__module__") in ("typing", "types", "builtins"):
        docstring = ""  # Python's own
    return {
        "kind": "attribute" if inspect.isclass(owner) else "data",
        "module": attribute.module,
        "qualname": key,
        "file": None,
        "line": None,
        "docstring": attribute.comment or docstring,
        "inherits_docstring": not attribute.comment and found.__doc__ == type(found).__doc__,
        "parameters": None,
        "annotations": {"return": types.spell(attribute.annotation, attribute.module)},
        "meanings": types.meanings,
        "value": value if len(value) <= _LONGEST_VALUE else "...",
        "is_field": _is_part_of_record(owner, key),
        "place": (source.file_of(attribute.module) or None, attribute.line),
    }


def _is_part_of_record(owner: Any, key: str) -> bool:
    if isinstance(owner, enum.EnumMeta):
        return key in owner.__members__
    if dataclasses.is_dataclass(owner):
        return key in {field.name for field in dataclasses.fields(owner)}
    is_named_tuple_or_typed_dict = inspect.isclass(owner) and issubclass(owner, (tuple, dict))
    return is_named_tuple_or_typed_dict and key in getattr(owner, "__annotations__", ())


def _constructor(found: type) -> Any:
    methods = (vars(base).get(key) for base in found.__mro__ for key in ("__init__", "__new__"))
    return next((getattr(each, "__func__", each) for each in methods if each), None)


def _modifiers(definition: Any, held: Any) -> list[str]:
    """`held` is the object as its class holds it."""
    applies = {
        "final": getattr(definition, "__dict__", {}).get("__final__") is True,
        "abstract": inspect.isabstract(definition) or getattr(held, "__isabstractmethod__", False) is True,
        "async": inspect.iscoroutinefunction(definition) or inspect.isasyncgenfunction(definition),
        "classmethod": isinstance(held, classmethod),
        "static": isinstance(held, staticmethod),
        "exception": inspect.isclass(definition) and issubclass(definition, BaseException),
        "dataclass": inspect.isclass(definition) and "__dataclass_fields__" in vars(definition),
    }
    return [word for word, is_so in applies.items() if is_so]


def _bases(found: type) -> list[str]:
    bases = vars(found).get("__orig_bases__", found.__bases__)
    if any(map(inspect.isfunction, bases)):  # NamedTuple and TypedDict
        bases = found.__bases__
    named = (each for each in bases if each is not object and hasattr(each, "__module__"))
    return list(map(inspect.formatannotation, named))
