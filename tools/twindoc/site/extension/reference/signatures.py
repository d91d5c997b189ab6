"""Adds to a signature what the code knows and the page need not repeat."""

from collections.abc import Iterable

from docutils import nodes
from sphinx import addnodes

from twindoc.library import Parameter
from twindoc.library.details import Details
from twindoc.site.extension.reference.links import type_node

_ONE_LINE = 100  # characters; a longer signature gets a line for each parameter


def member_signature(details: Details, parameters: Iterable[Parameter] | None) -> addnodes.desc_signature:
    """For a member that the page gives only a heading."""
    signature = _signature(details.short)
    if details.kind in ("property", "class"):
        signature.insert(0, _keywords([details.kind]))
    if parameters is not None:
        signature += addnodes.desc_parameterlist("", "", *map(_parameter, parameters))
    return signature


def overload_signatures(details: Details) -> list[addnodes.desc_signature]:
    signatures = []
    for parameters, result in details.overloads:
        signature = _signature(details.short)
        signature.insert(0, _keywords(["overload"]))
        signature += type_node(f"({parameters})", details.name, "sig-param")
        if result:
            signature += addnodes.desc_returns("", "", type_node(result, details.name, "n"))
        signatures.append(signature)
    return signatures


def add_keywords(signature: addnodes.desc_signature, details: Details) -> None:
    written = signature[0].astext() if isinstance(signature[0], addnodes.desc_annotation) else ""
    lacking = [word for word in details.modifiers if word not in written]
    if written == "class " and {"dataclass", "exception"} & set(lacking):
        del signature[0]
    if lacking:
        signature.insert(0, _keywords(lacking))


def add_types(signature: addnodes.desc_signature, details: Details) -> None:
    """A type or a value that the page writes itself stays as it is."""
    result = details.annotations.get("return")
    if not details.is_callable:
        _add_type_and_value(signature, details, result)
        return
    listed = signature.next_node(addnodes.desc_parameterlist)
    if listed is None:
        return
    for parameter in list(listed.findall(addnodes.desc_parameter)):
        _complete_parameter(parameter, details)
    if result and not signature.next_node(addnodes.desc_returns):
        signature += addnodes.desc_returns("", "", type_node(result, details.name, "n"))
    if details.annotations and len(signature.astext()) > _ONE_LINE and len(listed) > 1:
        listed["multi_line_parameter_list"] = True


def _add_type_and_value(signature: addnodes.desc_signature, details: Details, kind: str | None) -> None:
    text = signature.astext()
    after_name = signature.index(next(signature.findall(addnodes.desc_name))) + 1
    if kind and ":" not in text.partition("=")[0]:
        signature.insert(after_name, type_node(f": {kind}", details.name, "n"))
    if details.value and "=" not in text:
        signature += nodes.inline(text=f" = {details.value}", classes=["default_value"])


def _complete_parameter(parameter: addnodes.desc_parameter, details: Details) -> None:
    name = parameter.next_node(addnodes.desc_sig_name)
    if name is None:
        return
    key, after = name.astext().lstrip("*"), parameter.index(name) + 1
    following = parameter[after].astext() if parameter[after:] else ""
    if key in details.annotations and following in ("", "="):
        if following:
            parameter[after] = addnodes.desc_sig_operator("", " = ")
        parameter.insert(after, type_node(f": {details.annotations[key]}", details.name, "n"))
    for marker, beside, offset in (("*", details.keyword_only, 0), ("/", details.positional_only, 1)):
        siblings = parameter.parent
        if key == beside and all(each.astext() != marker for each in siblings.children):
            operator = addnodes.desc_parameter("", "", addnodes.desc_sig_operator("", marker))
            siblings.insert(siblings.index(parameter) + offset, operator)


def _signature(name: str) -> addnodes.desc_signature:
    signature = addnodes.desc_signature("", "", addnodes.desc_name(name, name))
    signature["classes"].append("py")
    return signature


def _keywords(words: list[str]) -> addnodes.desc_annotation:
    keyword = addnodes.desc_sig_keyword("", " ".join(words))
    return addnodes.desc_annotation("", "", keyword, addnodes.desc_sig_space())


def _parameter(parameter: Parameter) -> addnodes.desc_parameter:
    node = addnodes.desc_parameter("", "", addnodes.desc_sig_name("", parameter.name))
    if parameter.default is not None:
        node += addnodes.desc_sig_operator("", "=")
        node += nodes.inline("", parameter.default, classes=["default_value"], support_smartquotes=False)
    return node
