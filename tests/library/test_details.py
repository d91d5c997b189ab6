import pytest

from tests.support import dedent, write
from twindoc.api.reference.members import public_members
from twindoc.library import Library, NotFound
from twindoc.library.details import look_up_details

IMPLEMENTATION = dedent('''
    import abc, enum, os, pathlib, typing
    import fractions as fr
    from dataclasses import dataclass, field
    from typing import TYPE_CHECKING, Generic, Literal, NamedTuple, Optional, TypeVar, overload

    if TYPE_CHECKING:
        from decimal import Decimal as Exact

    T = TypeVar("T")
    #: Where it is kept,
    #: on this machine.
    HOME = os.getcwd()
    quiet = 1

    class Mode(enum.Enum):
        """A mode."""
        FAST = enum.auto()  #: Quick.
        SLOW = enum.auto()

    class Pair(NamedTuple):
        """Two."""
        left: int
        """The first."""

    @dataclass(slots=True)
    class Slotted:
        items: list[int] = field(default_factory=list)

    class Base(Generic[T], abc.ABC):
        """A base."""
        LIMIT = 3
        plain = 4
        def __init__(self, file: "Exact"):
            self.size: int = 0  #: How many.
            self.other = 1
        @abc.abstractmethod
        async def run(self):
            """Run."""
        @overload
        def get(self, key: int, /) -> "Mode": ...
        @overload
        def get(self, key: str, *, default: int = 0) -> None: ...
        def get(self, key, default=0):
            """Get."""

    class Child(Base[int]):
        def run(self): ...

    def typed(a: Optional["Mode"], b: pathlib.Path, c: Literal["a.b", Mode.FAST],
              d: "fr.Fraction", e: list[T]):
        pass

    class Touchy(type):
        def __getattribute__(cls, name):
            if name == "__bases__":
                raise RuntimeError
            return super().__getattribute__(name)

    class Odd(metaclass=Touchy):
        """Odd."""

    class Reader:
        data = property(Base.get)
    ''')


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    root = tmp_path_factory.mktemp("details")
    write(root / "lib/_impl.py", IMPLEMENTATION)
    write(root / "lib/__init__.py", "from ._impl import *\n")
    with Library(path=[str(root)], use_cache=False) as library:
        yield library


def test_annotations_are_short_and_their_names_are_known(library):
    typed = look_up_details(library, "lib.typed")
    assert list(typed.annotations.values()) == [
        *("Optional[Mode]", "Path", "Literal['a.b', Mode.FAST]", "fr.Fraction", "list[T]")
    ]
    wanted = {"Optional": "typing.Optional", "Path": "pathlib.Path", "fr.Fraction": "fractions.Fraction"}
    assert wanted.items() <= typed.meanings.items()
    assert look_up_details(library, "lib.Child").meanings["Exact"] == "decimal.Decimal"


@pytest.mark.parametrize(
    ("name", "docstring", "kind", "value"),
    [
        ("HOME", "Where it is kept,\non this machine.", "", "os.getcwd()"),
        ("Mode.FAST", "Quick.", "", "1"),
        ("Pair.left", "The first.", "int", ""),
        ("Slotted.items", "", "list[int]", "field(default_factory=list)"),
        ("Child.size", "How many.", "int", ""),
    ],
)
def test_attributes_are_read_from_the_source(library, name, docstring, kind, value):
    found = look_up_details(library, f"lib.{name}")
    assert (found.docstring, found.annotations["return"], found.value) == (docstring, kind, value)
    assert name.rpartition(".")[2] in IMPLEMENTATION.split("\n")[found.place[1] - 1]


def test_descriptions_stay_as_accepted_translations_know_them(library):
    assert library.describe("lib.HOME").docstring == ""
    with pytest.raises(NotFound):
        library.describe("lib.Base.size")


def test_classes_and_methods(library):
    child = look_up_details(library, "lib.Child")
    assert (child.bases, child.inherits_signature) == (["Base[int]"], True)
    assert IMPLEMENTATION.split("\n")[child.place[1] - 1] == "class Child(Base[int]):"
    assert look_up_details(library, "lib.Base.run").modifiers == ["abstract", "async"]
    assert look_up_details(library, "lib.Base.get").overloads == [
        ["key: int, /", "Mode"],
        ["key: str, *, default: int = 0", "None"],
    ]


@pytest.mark.parametrize(
    ("owner", "inherited", "names"),
    [
        ("lib", False, ["HOME"]),
        ("lib.Mode", False, ["FAST", "SLOW"]),
        ("lib.Pair", False, ["left"]),
        ("lib.Base", False, ["LIMIT", "size", "run", "get"]),
        ("lib.Child", False, []),
        ("lib.Child", True, ["run", "LIMIT", "size", "get"]),
    ],
)
def test_members(library, owner, inherited, names):
    assert public_members(library, owner, inherited) == names


def test_an_object_that_cannot_be_looked_into_keeps_its_description(library):
    assert look_up_details(library, "lib.Odd").docstring == "Odd."
    assert look_up_details(library, "lib.Base.nothing") is None


def test_a_property_does_not_show_its_getter_s_overloads(library):
    data = look_up_details(library, "lib.Reader.data")
    assert (data.kind, list(data.overloads)) == ("property", [])
