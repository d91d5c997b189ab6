"""Code that is only shown, against the real library."""

import json
from pathlib import Path

import pytest

from tests.support import dedent, edit, git, write

LIBRARY = dedent('''
    import functools

    from lib.Tool import Tool

    DEFAULTS = {}


    def connect(host, port=80, *, timeout=None): ...


    def anything(*args, **options): ...


    def renaming(**names):
        def wrap(function):
            return functools.wraps(function)(lambda *args, **kwargs: None)

        return wrap


    @renaming(axis="dim")
    def total(x, axis=0): ...


    def dial(host):
        """Opens a line.

        .. deprecated:: 2.0
           Use connect instead.
        """


    def ring(host): ...


    ring.__deprecated__ = "Use connect."


    def hang_up(host):
        """Hangs up.

        .. deprecated:: 2.0
           Passing a number is deprecated.
        """


    class Namespace(type(functools)):
        def __getattr__(self, name):
            raise AttributeError(name)


    ops = Namespace("lib.ops")


    class Parser:
        __module__ = "lib.tools"

        def __init__(self):
            self.dtype = None


    class Lib:
        def query(self): ...


    def call(host, loud=False):
        """Calls.

        Args:
            loud: Whether to shout.

                .. deprecated:: 2.0
        """


    class Accessor:
        def __get__(self, instance, owner):
            return print if instance else Parser


    class Client:
        show = Accessor()

        def __init__(self, host, retries=3):
            self.session = None

        def send(self, text): ...

        @staticmethod
        def parse(text): ...

        @classmethod
        def load(cls, path): ...


    shared = Client("a")


    class Proxy:
        def __getattr__(self, name): ...


    class Factory:
        def __new__(cls, size=0):
            return Client("a")
''')
LAYERS = dedent('''
    class Homeless(type):
        """As some compiled classes are."""

        def __getattribute__(cls, name):
            if name == "__module__":
                raise AttributeError(name)
            return super().__getattribute__(name)


    class Layer(Homeless("Compiled", (), {})):
        def forward(self): ...
''')
MADE = dedent("""
    import enum
    import typing


    class Point(typing.NamedTuple):
        x: int


    class Colour(enum.Enum):
        RED = 1


    class Plain:
        def __init__(self, url): ...


    class Wider(Plain):
        def __init__(self, url, colour=None): ...


    class Tracked(Plain):
        def __new__(cls, *args: object, **kwargs: object):
            made = object.__new__(cls)
            print(made)
            return made


    class Counting(type):
        def __call__(cls, *args, **kwargs):
            return super().__call__(*args, **kwargs)


    class Counted(Tracked, metaclass=Counting): ...


    class Open(Tracked):
        def __init__(self, url, **options): ...


    class Popping(type):
        def __call__(cls, *args, **kwargs):
            kwargs.pop("colour", None)
            return super().__call__(*args, **kwargs)


    class Naming(type):
        def __call__(cls, *args, colour=None, **kwargs):
            return super().__call__(*args, **kwargs)


    class Popped(Plain, metaclass=Popping): ...


    class Named(Plain, metaclass=Naming): ...


    class Choosing(Plain):
        def __new__(cls, *args, **kwargs):
            cls = Wider
            return object.__new__(cls)


    class Chosen(Choosing):
        def __new__(cls, *args, **kwargs):
            return super().__new__(cls, *args, **kwargs)


    class Swapped(Plain):
        def __new__(cls, *args, **kwargs):
            return object.__new__(Wider)


    class Bare:
        def __new__(cls, size): ...


    class Shadowed(dict, Bare): ...


    class Forwarded(Plain):
        def __new__(cls, *args, **kwargs):
            return Wider(*args, **kwargs)
""")
RULE = "signature/shown-code"


@pytest.fixture(autouse=True)
def library(here):
    write("twindoc.toml", 'source = "docs"\npackage = "lib"\npath = ["."]\n')
    (
        write("lib/__init__.py", LIBRARY),
        write("lib/tools.py", "def pack(x): ...\n__deprecated__ = {'OLD': 1}\n"),
    )
    write("lib/Tool.py", "class Tool: ...\ndef helper(): ...\n")
    write("lib/gpu.py", "import absent_driver\n"), write("lib/crash.py", "import os\nos._exit(3)\n")


def findings(here, *flags):
    outcome = here.run("lint", "--select", RULE, "--format", "json", *flags)
    assert outcome.status == 0
    return outcome.json["findings"]


def said(here, *blocks, name="docs/guide.md"):
    write(name, "".join(f"```python\n{block}\n```\n\n" for block in blocks))
    return [each["message"] for each in findings(here)]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("lib.conect('a')", "lib has no conect; did you mean connect?"),
        ("import lib.toools", "lib has no toools; did you mean tools?"),
        ("from lib.tools import zip_up", "lib.tools has no zip_up"),
        ("import lib.tools as t\nt.pack(1, 2)", "pack takes at most 1 by position"),
        (
            "from lib import connect as c\nc('a', time_out=1)",
            "connect takes no keyword time_out; did you mean timeout?",
        ),
        ("lib.connect(port=1)", "connect needs host"),
        ("lib.total(x, nonsense=1)", "total takes no keyword nonsense"),
        ("client = lib.Client('a')\nclient.post('x')", "lib.Client has no post"),
        ("lib.Client('a').send('x', 'y')", "send takes at most 1 by position"),
        ("lib.shared.send('x')\nlib.shared.post('x')", "lib.shared has no post"),
        ("self.tools = 1\nlib.tools.gone()", "lib.tools has no gone"),
        ("print(lib.gone())\n>>> 1", "lib has no gone"),
        ("$ python\n>>> lib.gone()\nlib.Thing(1)", "lib has no gone"),
        ("lib.Proxy.build()", "lib.Proxy has no build"),
        ("lib.connect(colour=1, ...)", "connect takes no keyword colour"),
        ("lib.dial('a')", "dial is deprecated: Use connect instead."),
        ("lib.ring('a')", "ring is deprecated: Use connect."),
        (">>> lib.gone(1)  # doctest: +SKIP\n2", "lib has no gone"),
        ("%pip install lib\nx = <your data>\nlib.gone(x)", "lib has no gone"),
        ("x = <data>\nc = lib.connect(\n    str(x),\n    colour=1,\n)", "connect takes no keyword colour"),
        ("x = <data>\nc = lib.connect(\n    lib.gone(x),\n)", "lib has no gone"),
        ("with lib.connect('a', colour=1) as c:\n    # use it", "connect takes no keyword colour"),
        ("@lib.gone(1)\ndef main(<options>):", "lib has no gone"),
        ("lib.gone(\n    host: str,\n    port: int = 80,\n)", "lib has no gone"),
        ("lib.gone(host,", "lib has no gone"),
        ("def main():\n    if ready:\n        lib.gone()", "lib has no gone"),
    ],
)
def test_a_misuse_is_reported(here, code, message):
    assert said(here, code) == [message]


@pytest.mark.parametrize(
    "code",
    [
        "c = lib.Client('a')\nc.send('x'), c.parse('x'), c.load('x'), c.session.get(1)",
        "lib.Client.send(text)\nlib.Client.session",
        "lib.connect()\nlib.connect(..., port=1)\nlib.connect(*pair, port=1)\nlib.connect(port=1, **rest)",
        "lib.anything(1, 2, colour='red')\nlib.total(x, dim=1)\nlib.call('a')",
        "lib.Proxy().whatever\nlib.Factory().send('x')\nlib.DEFAULTS.gone\nlib.connect('a').gone",
        "import lib.gpu\nlib.gpu.gone()\nlib.crash.gone()",
        "from lib.Tool import helper",
        pytest.param("x = " + "1 + " * 900 + "1", id="a long sum"),
        pytest.param("modulus = 0x" + "f" * 4096, id="a long number"),
        "lib.hang_up('a')\nlib.Factory(size=1)\nlib.query()",
        "lib.ops.registered_later()\nlib.Parser().dtype",
        "project/\n    lib.cfg  # settings\n    spiders/",
        "lib.connect = print\nlib.connect(end='')\ndef mark(each): each.seen = 1\nlib.Client('a').seen",
        "lib.Client('a').show(end='')",
        "lib = load()\nlib.gone()",
        "from other import lib\nlib.gone()",
        "def use(lib):\n    lib.gone()",
        "c = lib.Client('a')\n[c.gone for c in others]\nc.gone",
        "if fast:\n    c = make()\nelse:\n    c = lib.Client('a')\nc.gone",
        "c = lib.Client('a')\nc = make(<options>)\nc.gone",
        "lib.connect(\n    host: str,\n    colour: int = 80,\n)\nlib.connect(<host>, port=1)",
        "from lib import connect\ndef connect(host, colour=1):\n    <body>",
        "def use(lib):\n    lib.gone(<options>)",
        "with load(<name>) as lib:\n    lib.gone(\n    )",
        "Error: lib.gone(1) failed\n# lib.gone(<x>)\nother.lib.gone(<x>)\nx = 'lib.gone(",
        "lib.extra = 1\nprint(lib.extra)\nlib.xxx()",
        "from lib.tools import MyTool, your_tool, subpackage\nlib.Client._illustration",
        "@lib.anything()\ndef shout(): ...\nlib.Client.shout",
        "lib.anything('Plug = plug:Plug')\nfrom lib.tools import Plug",
        "lib.connect (port=1)",
        "try:\n    from lib import gone\nexcept ImportError:\n    pass",
        "if hasattr(lib, 'gone'):\n    lib.gone()",
        ">>> lib.gone()\nTraceback (most recent call last):\nAttributeError: gone",
    ],
)
def test_what_may_be_right_is_let_be(here, code):
    assert said(here, code) == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("Point(1, colour=1)", "Point takes no keyword colour"),
        ("Point(1, 2)", "Point takes at most 1 by position"),
        ("Tracked('a', colour=1)", "Tracked takes no keyword colour"),
        ("Counted('a', 'b')", "Counted takes at most 1 by position"),
    ],
)
def test_arguments_are_followed_past_new_and_a_metaclass(here, call, message):
    write("lib/made.py", MADE)
    assert said(here, f"lib.made.{call}") == [message]


def test_a_class_that_may_take_other_arguments_than_its_init_is_let_be(here):
    write("lib/made.py", MADE)
    kinds = ["Open", "Popped", "Named", "Choosing", "Chosen", "Swapped", "Forwarded"]
    calls = [f"{kind}('a', colour=1)" for kind in kinds] + ["Point(x=1)", "Colour(1)", "Counted('a')"]
    calls.append("Shadowed(colour=1)")
    assert said(here, *(f"lib.made.{call}" for call in calls)) == []


def test_a_base_may_name_no_module(here):
    write("lib/layers.py", LAYERS)
    assert said(here, "lib.layers.Layer.gone()") == ["lib.layers.Layer has no gone"]


def test_names_go_on_from_block_to_block(here):
    assert said(here, "from lib import Client\nc = Client('a')", "c.gone()") == ["lib.Client has no gone"]


def test_a_variable_that_has_held_something_else_is_known_only_within_its_block(here):
    blocks = "app = other.App()", "app = lib.Client('a')\napp.gone()", "app.route()"
    assert said(here, *blocks) == ["lib.Client has no gone"]


def test_what_the_library_itself_calls_in_compiled_code_may_be_in_another_build(here):
    write("lib/core.py", "from math import gamma\ngamma.__module__ = 'lib.compiled'\n")
    write("lib/cuda.py", 'def start():\n    """\n    >>> core.gone()\n    """\n    core.launch()\n')
    assert said(here, "lib.core.launch()\nlib.core.gone()") == ["lib.core has no gone"]


def test_a_default_may_be_what_inspect_takes_for_none(here):
    write("lib/a.py", "from inspect import Parameter\ndef f(*, x, y=Parameter.empty, z=0): ...\n")
    assert said(here, "lib.a.f(x=1)\nlib.a.f(z=1)") == ["f needs x"]


def test_a_module_s_name_may_stand_for_an_instance_of_any_class_named_after_it(here):
    write("lib/base.py", "class Base:\n    def subscribe(self): ...\n")
    write("lib/eth/__init__.py", "import lib.base\nclass AsyncEth(lib.base.Base): ...\n")
    assert said(here, "lib.eth.subscribe()\nlib.eth.gone()") == ["lib.eth has no gone"]


def test_a_module_may_be_installed_later_into_a_folder_for_add_ons(here):
    write("lib/plugins/__init__.py", ""), write("lib/shared_space/own.py", "")
    code = "import lib.plugins.slack\nimport lib.shared_space.theirs\nfrom lib.plugins import Base"
    assert said(here, code) == ["lib.plugins has no Base"]


@pytest.mark.parametrize(
    "name",
    [
        "CHANGELOG",
        "migration/v2",
        "release_notes",
        "deprecations",
        "proposals/a",
        "devel/a",
        "CONTRIBUTING",
        "transition_to_v1",
        "porting",
    ],
)
def test_a_page_about_other_versions_is_let_be(here, name):
    assert said(here, "lib.gone()", name=f"docs/{name}.md") == []


def test_a_section_about_other_versions_is_let_be(here):
    headings = "# Use", "## Legacy use", "### Details", "## Today"
    write("docs/a.md", "".join(f"{each}\n\n```python\nlib.gone()\n```\n\n" for each in headings))
    assert [each["line"] for each in findings(here)] == [4, 22]


@pytest.mark.parametrize(
    ("heading", "count"),
    [
        ("HistoryBuffer", 1),
        ("`release_memory`", 1),
        ("lock.release()", 1),
        ("ReleaseNotes", 0),
        ("DeprecationWarning", 0),
        ("_Releases_", 0),
        ("从 old_api 迁移", 0),
    ],
)
def test_a_word_in_an_api_s_name_does_not_make_a_section_one_of_other_versions(here, heading, count):
    write("docs/a.md", f"# Use\n\n## {heading}\n\n```python\nlib.gone()\n```\n")
    assert len(findings(here)) == count


@pytest.mark.parametrize("lead", ["for a, b in", "while", "elif", "if", "with"])
def test_a_call_is_read_in_a_statement_that_has_no_body(here, lead):
    assert said(here, f"{lead} lib.gone(1):\n<do something>") == ["lib has no gone"]


def test_what_is_called_the_output_is_not_code(here):
    block = "```python\nlib.Client('a', 1, 2)\n```\n\n"
    write("docs/a.md", f"The output is:\n\n{block}Now run:\n\n{block}")
    assert [each["line"] for each in findings(here)] == [10]


def test_prose_names_only_what_exists(here):
    write(
        "docs/a.md",
        "用 `lib.gone()` 和 `lib.dial`，见 `lib.yaml` 和 `lib.sql.mode`。\n\n"
        "`lib.lost` 已弃用。\n\n- `lib.old`\n",
    )
    assert [each["message"] for each in findings(here)] == ["lib has no gone"]


@pytest.mark.parametrize(
    "lead", ["These were removed:\n\n- {}", "| Renamed |\n|---|\n| {} |", "### 已删除\n\n{}"]
)
def test_old_names_in_prose_are_let_be_to_the_end_of_their_section(here, lead):
    write("docs/a.md", f"# A\n\n## B\n\n{lead.format('`lib.Lost`')}\n\n## C\n\nUse `lib.Gone`.\n")
    assert [each["message"] for each in findings(here)] == ["lib has no Gone"]


def test_a_string_of_the_library_is_a_key_and_not_a_name(here):
    write("docs/a.md", "Set `lib.sql_mode` and `lib.reload_all`.\n")
    write("lib/deep/settings.py", "KEYS = ['lib.sql_mode']\n")
    assert [each["message"] for each in findings(here)] == ["lib has no reload_all"]
    edit("lib/deep/settings.py", "]", ", 'reload_all']")
    assert findings(here) == []


def test_a_deprecated_function_may_show_itself(here):
    write("docs/a.py", 'def dial():\n    """Dials.\n\n    >>> lib.dial("a")\n    """\n')
    assert findings(here) == []


CODE = "print('中文', lib.conect('a'))"
CELL = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None, "source": [CODE]}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rst", f".. code-block:: python\r\n\r\n   {CODE}\r\n"),
        ("a.py", f'def f():\n    """Runs.\n\n    >>> {CODE}\n    """\n'),
        ("a.py", f'def f():\n  """Runs.\n\n  Example:\n    ```python\n    {CODE}\n    ```\n  """\n'),
        ("a.py", f'"""\r\n```\r\n>>> {CODE}\r\n```\r\n"""\r\n'),
        ("a.ipynb", json.dumps({"cells": [CELL], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})),
        ("a.po", f'msgid "Run."\nmsgstr "运行。"\n\nmsgid ">>> f()"\nmsgstr ">>> {CODE}"\n'),
    ],
)
def test_the_nearest_name_is_an_unsafe_fix_in_every_format(here, name, text):
    file = Path(write(f"docs/{name}", text.encode()))
    here.run("lint", "--select", RULE, "--fix")
    assert file.read_bytes().decode() == text
    here.run("lint", "--select", RULE, "--fix", "--unsafe-fixes")
    assert file.read_bytes().decode() == text.replace("conect", "connect")


def test_an_included_file_is_reported_at_its_directive_and_not_fixed_there(here):
    write("docs/a.rst", "Text.\n\n.. literalinclude:: ../demo.py\n"), write("demo.py", f"{CODE}\n")
    assert [(each["line"], each["fix"]) for each in findings(here)] == [(3, None)]


@pytest.mark.parametrize(
    "mark", ['```py\n--8<-- "demo.py"\n```', "```\n{!../demo.py!}\n```", "{* ../demo.py *}"]
)
def test_what_mkdocs_includes_is_read_in_its_place(here, mark):
    write("demo.py", "c = lib.Client('a', retry=1)\n")
    write("docs/a.md", f"{mark}\n\n```python\nc.gone()\n```\n")
    assert [each["message"][:20] for each in findings(here)] == [
        "Client takes no keyw",
        "lib.Client has no go",
    ]


def test_a_docstring_s_fence_in_another_language_is_let_be(here):
    write("docs/a.py", '"""Runs.\n\n```js\nlib.gone()\n```\n\n```python\n```\n"""\n')
    assert findings(here) == []


def test_a_change_to_the_library_reaches_the_cache_and_the_branch(here):
    assert said(here, "lib.tools.pack(1)") == []
    git("init", "-qb", "main"), git("add", "."), git("commit", "-qm", "start")
    edit("lib/tools.py", "pack", "bundle")
    assert len(findings(here)) == len(findings(here, "--changed-since", "main")) == 1


def test_a_keyword_in_a_sketch_is_fixed_in_its_place(here):
    text = "```python\nx = <数据>\n中 = lib.connect('中',\n    time_out=1)\n```\n"
    file = Path(write("docs/a.md", text))
    here.run("lint", "--select", RULE, "--fix", "--unsafe-fixes")
    assert file.read_text(encoding="utf-8") == text.replace("time_out", "timeout")


def test_a_stray_carriage_return_in_a_cell_moves_no_finding(here):
    cell = CELL | {"source": "# old\r# new\nlib.gone()"}
    write("docs/a.ipynb", json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}))
    assert [each["message"] for each in findings(here)] == ["lib has no gone"]
