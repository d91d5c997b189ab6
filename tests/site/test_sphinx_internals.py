"""Each of these fails when something that `site/build/sphinx` leans on has moved."""

import ast
import inspect
from operator import attrgetter
from pathlib import Path

import pytest
from docutils import nodes, statemachine
from docutils.core import publish_doctree, publish_from_doctree
from docutils.statemachine import StringList
from docutils.writers import _html_base, html5_polyglot
from sphinx import locale, version_info
from sphinx.application import Sphinx
from sphinx.builders import html
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.highlighting import PygmentsBridge
from sphinx.project import Project
from sphinx.transforms.post_transforms import code
from sphinx.util import docutils as sphinx_docutils
from sphinx.util.docutils import docutils_namespace
from sphinx.util.nodes import NodeMatcher

from twindoc import site
from twindoc.site.build.sphinx import internals, shortcuts
from twindoc.site.build.sphinx.application import LanguageSite
from twindoc.site.build.sphinx.builder import SiteBuilder
from twindoc.site.build.sphinx.moving import moved
from twindoc.site.build.sphinx.sources import Sources

OVERRIDDEN = {
    (LanguageSite, Sphinx): ["_init_i18n", "preload_builder", "_post_init_env", "_init_builder"],
    (SiteBuilder, StandaloneHTMLBuilder): [
        "_read_serial",
        "prepare_writing",
        "write_documents",
        "get_outdated_docs",
    ],
    (Sources, Project): ["discover", "doc2path"],
}
ATTRIBUTES = """
    builder._js_files builder._orig_js_files builder.images builder.phase builder.search
    builder.use_message_catalog builder.link_suffix builder.build_info.config_hash
    env._pickled_doctree_cache env.reread_always env.glob_toctrees env.files_to_rebuild env.ref_context
    env.dependencies env.images env.dlfiles env.settings env.temp_data env.included env.toctree_includes
    events.listeners registry.post_transforms env.domaindata env.merge_info_from
    env.tocs env.domains.python_domain.objects env.domains.standard_domain.anonlabels
"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sphinx")
    (folder / "conf.py").write_text("project = 'Mine'\nextensions = ['myst_parser']\n")
    (folder / "index.rst").write_text("T\n=\n")
    with docutils_namespace():
        app = Sphinx(folder, folder, folder / "out", folder / "trees", "html", {"author": "Me"}, None, None)
        app.build()
    locale.translators.clear()
    return app


@pytest.mark.parametrize(("ours", "theirs"), OVERRIDDEN)
def test_what_is_overridden_is_still_there(ours, theirs):
    def parameters(owner, name):
        return len(inspect.signature(vars(owner).get(name) or getattr(owner, name)).parameters)

    for name in OVERRIDDEN[ours, theirs]:
        assert name in vars(ours) and parameters(ours, name) == parameters(theirs, name)


def test_sphinx_starts_in_the_order_that_the_overrides_expect():
    source = inspect.getsource(Sphinx.__init__)
    places = [source.index(f"self.{name}(") for name in OVERRIDDEN[LanguageSite, Sphinx]]
    assert source.index("logging.setup(") < places[0] and places == sorted(places)


def test_undocumented_attributes_are_still_there(app):
    attrgetter(*ATTRIBUTES.split())(app)
    assert "_cache" in inspect.signature(app.builder.read_doc).parameters


def test_what_conf_py_has_set_and_registered(app):
    is_set = [internals.is_set(app.config, name) for name in ("project", "author", "release")]
    assert is_set == [True, True, False]
    parsers, suffixes = internals.source_types(app)
    assert "markdown" in parsers and suffixes[".md"] == "markdown"


def test_rest_is_parsed_into_another_document():
    document = publish_doctree("Before.")
    parsed = internals.parse_into(document, StringList([".. _target:", "", "Text."], "docstring"))
    assert [node.tagname for node in parsed] == ["target", "paragraph"]
    assert "target" in document.nameids and document.astext() == "Before."


def test_a_page_is_loaded_from_the_bytes_that_are_put_in_its_place(app):
    data = (app.doctreedir / "index.doctree").read_bytes()
    app.env._pickled_doctree_cache["index"] = moved(data, str(app.srcdir), "/elsewhere")
    assert Path(app.env.get_doctree("index")["source"]) == Path("/elsewhere/index.rst")


def test_static_files_checksums_come_from_where_the_builder_keeps_them():
    assert html._assets._file_checksum_inner.cache_clear
    assert "_file_checksum_inner(" in inspect.getsource(html._assets._file_checksum)


def test_what_the_shortcuts_replace_is_still_used(app):
    uses = [
        (statemachine.StateMachine.__init__, "self.add_states("),
        (NodeMatcher.match, "isinstance(node, self.classes)"),
        (nodes.Text.astext, "unescape(self)"),
        (_html_base.HTMLTranslator.__init__, "utils.get_stylesheet_list("),
        (StandaloneHTMLBuilder.handle_page, " _file_checksum("),
        (code.HighlightLanguageTransform.apply, "self.document.walkabout(visitor)"),
        (PygmentsBridge.highlight_block, "self.get_formatter("),
    ]
    if version_info >= (9,):
        uses.append((sphinx_docutils._parse_str_to_doctree, " _get_settings("))
    assert [call for user, call in uses if call not in inspect.getsource(user)] == []
    assert app.builder.templates.environment.auto_reload


def test_a_block_s_language_rests_on_no_other_kind_of_node():
    kinds = {
        name.removeprefix("visit_")
        for name in vars(code.HighlightLanguageVisitor)
        if name.startswith("visit_")
    }
    assert kinds == {
        "document",
        "start_of_file",
        "highlightlang",
        "literal_block",
    }  # files start only in a book


def test_a_block_s_html_can_be_changed():
    document = publish_doctree("One.\n\nTwo.")
    internals.filter_html(document.next_node(nodes.paragraph), lambda pieces: ["".join(pieces).upper()])
    assert b"<P>ONE.</P>\n<p>Two.</p>" in publish_from_doctree(document, writer=html5_polyglot.Writer())


def test_no_private_name_of_another_object_is_used_elsewhere():
    top = Path(site.__file__).parent
    files = [file for file in top.rglob("*.py") if file.parent != top / "build/sphinx"]
    assert [
        f"{file.name}: {ast.unparse(node)}"
        for file in files
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
        and node.attr.startswith("_")
        and not node.attr.endswith("__")
        and node.attr not in ("_asdict", "_make", "_replace")
        and ast.unparse(node.value) != "self"
    ] == []


@pytest.mark.parametrize(
    "condition",
    [
        None,
        nodes.Text,
        nodes.Node,
        nodes.Inline,
        NodeMatcher(nodes.reference, refuri="b"),
        NodeMatcher(),
        len,
    ],
)
@pytest.mark.parametrize("options", [{}, {"include_self": False}])
def test_the_quick_search_finds_what_docutils_does(condition, options):
    tree = publish_doctree("*One* `a <b>`__\n\n- two\n\n  - **three**\n\n.. _empty:")
    ours, theirs = (find(tree, condition, **options) for find in (shortcuts._findall, nodes.Node.findall))
    assert list(map(id, ours)) == list(map(id, theirs)) != []
