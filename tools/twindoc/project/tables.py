"""TOML tables as dataclasses, read with errors that name the file and the line, and written."""

from __future__ import annotations

import dataclasses
import json
import re
import types
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import tomli

from twindoc.project.files import error_at, read_source, write_atomically
from twindoc.project.messages import Text, TwindocError, did_you_mean
from twindoc.text.spelling import nearest

Record = TypeVar("Record")
_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)

_KINDS = {
    str: Text("a string", "字符串"),
    bool: Text("true or false", "布尔值"),
    int: Text("a whole number", "整数"),
    float: Text("a number", "数字"),
    tuple: Text("a list", "列表"),
    dict: Text("a table", "表"),
}


@dataclass(frozen=True)
class Table:
    """A TOML table. `name` is its key, by which errors find its place in `text`."""

    values: dict[str, Any]
    path: Path
    text: str = ""
    name: str = ""

    @classmethod
    def read(cls, path: Path) -> Table:
        text = read_source(path).text
        try:
            return cls(tomli.loads(text), path, text)
        except tomli.TOMLDecodeError as error:
            raise error_at(path, None, Text(str(error), f"TOML 格式有误：{error}")) from None

    def table(self, key: str) -> Table:
        values = self._convert(key, self.values.get(key, {}), dict)
        return Table(values, self.path, self.text, key)

    def record(self, shape: type[Record], *others: str) -> Record:
        """Fill a dataclass: the key `per-path` gives the field `per_path`, and a list gives a tuple."""
        hints = _hints(shape)
        fields = {field.name.replace("_", "-"): field for field in dataclasses.fields(shape)}  # type: ignore[arg-type]
        self.allow_only(*fields, *others)  # which the caller reads itself
        for key, field in fields.items():
            if key not in self.values and field.default is field.default_factory is dataclasses.MISSING:
                raise self.error(key, Text(f"{key} is missing", f"缺少 {key}"))
        names = {key: fields[key].name for key in self.values if key in fields}
        values = {name: self._convert(key, self.values[key], hints[name]) for key, name in names.items()}
        return shape(**values)

    def check_version(self, newest: int) -> None:
        """Before anything else, for another version may have other keys."""
        version, known = self.values.get("version"), range(1, newest + 1)
        if type(version) is not int or version not in known:
            unknown = Text(
                f"this twindoc reads version {' and '.join(map(str, known))} of this file, not {version!r}",
                f"当前的 twindoc 只能读取版本为 {'、'.join(map(str, known))} 的文件，而不是 {version!r}",
            )
            missing = Text(f"begin the file with version = {newest}", f"文件开头缺少 version = {newest}")
            raise self.error("version", missing if version is None else unknown)

    def allow_only(self, *keys: str) -> None:
        for key in self.values:
            if key not in keys:
                unknown = Text(f"unknown setting {key}", f"未知的设置项 {key}")
                raise self.error(key, unknown.then(did_you_mean(nearest(key, keys))))

    def error(self, word: str, cause: Text) -> TwindocError:
        """An error at the line where a key or value is written."""
        line = self.text.count("\n", 0, self._find(word)) + 1
        return error_at(self.path, line, cause)

    def _find(self, word: str) -> int:
        """TOML readers give no positions, so this takes the word's first place after the table's name."""
        place = 0
        for key in filter(None, (self.name, word)):
            pattern = re.compile(rf"^[^#\n]*?(?<![\w-]){re.escape(key)}(?![\w-])", re.MULTILINE)
            match = pattern.search(self.text, place)
            place = match.start() if match else place
        return place

    def _convert(self, key: str, value: Any, hint: Any) -> Any:
        kind, arguments = get_origin(hint) or hint, get_args(hint)
        if kind is types.UnionType:  # `X | None`: TOML has no null
            return self._convert(key, value, arguments[0])
        if kind is Literal:
            if value in arguments:
                return value
            choices = ", ".join(map(repr, arguments))
            wanted = Text(f"one of {choices}", f"以下之一：{choices}")
        elif kind is tuple and isinstance(value, list):
            return tuple(self._convert(key, item, arguments[0]) for item in value)
        elif kind is dict and arguments and isinstance(value, dict):
            return {name: self._convert(name, item, arguments[1]) for name, item in value.items()}
        elif dataclasses.is_dataclass(kind):
            return Table(self._convert(key, value, dict), self.path, self.text, key).record(hint)
        elif type(value) is kind or (kind is float and type(value) is int):
            return value
        else:
            wanted = _KINDS[kind]
        cause = Text(f"{key} must be {wanted.en}, not {value!r}", f"{key} 应为{wanted.zh}，而不是 {value!r}")
        raise self.error(key, cause)


def quoted(value: object) -> str:
    """A string, or a list of them, as TOML: which is as JSON, once DEL is escaped."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def read_texts(file: Path) -> dict[str, Text]:
    """One of twindoc's own tables of messages."""
    return {key: Text(**languages) for key, languages in tomli.loads(file.read_text("utf-8")).items()}


def read_stored(file: Path, shape: type[Record], version: int) -> Record:
    """Of this version or an earlier one."""
    table = Table.read(file)
    table.check_version(version)
    return table.record(shape)


def write_stored(file: Path, remark: str, record: Any) -> None:
    """A dataclass, less its fields that hold nothing."""
    import tomli_w  # most runs write nothing

    def as_table(fields: list[tuple[str, Any]]) -> dict[str, Any]:
        return {name.replace("_", "-"): value for name, value in fields if value not in (None, (), {})}

    text = tomli_w.dumps(dataclasses.asdict(record, dict_factory=as_table))
    write_atomically(file, f"# {remark}\n{text}".encode(errors="replace"))
