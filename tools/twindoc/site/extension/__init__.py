"""The directives that `extensions = ["twindoc"]` gives any Sphinx project."""

from sphinx.application import Sphinx
from sphinx.util import logging

from twindoc.project.cache import digest
from twindoc.project.messages import TwindocError, locale_language
from twindoc.site.extension import bare_lines, copy_from, legend, notes, workspaces
from twindoc.site.extension.reference import completion, links, objects, summary
from twindoc.site.settings import SiteSettings
from twindoc.workspace.settings import Settings


def _take_settings(app: Sphinx) -> None:
    try:
        settings = workspaces.settings_of(app)
        settings.section("site", SiteSettings)  # later, a wrong one would be an error of each page
        links.add_inventories(app, settings)
    except TwindocError as error:
        if app.config.twindoc_settings:  # `twindoc build` reports it
            raise
        logging.getLogger(__name__).error("%s", error.text.say(app.config.twindoc_messages))
        raise SystemExit(2) from None  # Sphinx would answer any exception with a traceback
    # When it changes, Sphinx reads every page again.
    app.add_config_value("twindoc_settings_digest", digest(settings.table.values), "env", types=str)


def register(app: Sphinx) -> None:
    """The hooks stand in the order in which a build calls them."""
    app.add_config_value("twindoc_python", "", "", types=str)
    app.add_config_value("twindoc_messages", locale_language(), "", types=str)
    app.add_config_value("twindoc_settings", None, "", types=Settings)  # set by `twindoc build`
    app.add_directive("copy-from", copy_from.CopyFrom)
    app.add_directive("legend", legend.Legend)
    app.add_directive("api-summary", summary.ApiSummary)
    _take_settings(app)

    app.connect("builder-inited", workspaces.open_workspace, priority=100)
    app.connect("env-get-outdated", notes.outdated_pages)
    app.connect("env-purge-doc", notes.purge)
    app.connect("env-purge-doc", objects.forget_objects)
    app.connect("source-read", bare_lines.set_aside_in_page, priority=900)  # extensions may write such lines
    app.connect("include-read", bare_lines.set_aside_in_included, priority=900)
    app.add_transform(bare_lines.PlaceExamples)
    app.add_transform(copy_from.TextBeforeSections)
    app.add_transform(completion.CompleteReference)
    app.connect("env-merge-info", notes.merge)
    app.connect("env-updated", objects.settle_members, priority=100)
    app.connect("env-updated", notes.report_faults)
    app.connect("env-updated", summary.outdated_tables)
    app.connect("missing-reference", links.resolve_short_reference, priority=400)  # before intersphinx
    app.connect("doctree-resolved", summary.fill_tables, priority=100)
    app.connect("doctree-resolved", links.link_types, priority=400)
    app.connect("doctree-resolved", legend.replace_unprintable)
    app.connect("build-finished", lambda app, _error: workspaces.workspace_of(app.env).library.close())
