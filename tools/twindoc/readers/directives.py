"""What Sphinx's directives and roles mean. reST and MyST share their names."""

from twindoc.document import Kind

NOTES = ("attention", "caution", "danger", "error", "hint", "important", "note", "tip", "warning")
_OBJECTS = "function class method classmethod staticmethod attribute property data exception decorator"

BARE_BOXES = "glossary grid-item hlist margin tab-set tabs todo toggle"  # these take no argument

_NAMES = {
    Kind.CODE: "code code-block code-cell sourcecode",
    Kind.TEST: "doctest testcleanup testcode testoutput testsetup",
    Kind.MATH: "math",
    Kind.TABLE: "csv-table",
    Kind.NOTE: " ".join(NOTES),
    Kind.IMAGE: "figure image",
    Kind.LEGEND: "legend",
    Kind.DECLARATION: " ".join(f"py:{name} {name}" for name in _OBJECTS.split()),
    Kind.MODULE: "currentmodule module py:currentmodule py:module",
    Kind.COPY: "copy-from",
    Kind.INCLUDE: "autoclass autofunction automodule include",
    Kind.BOX: f"{BARE_BOXES} card details dropdown grid grid-item-card group-tab ifconfig"
    " tab tab-item tabbed",
    Kind.TOCTREE: "toctree",
    Kind.OTHER: """
        admonition autoattribute autodata autoexception automethod autosummary centered codeauthor compound
        confval container contents date default-domain default-role deprecated describe envvar
        epigraph footer graphviz header highlight highlights index line-block list-table literalinclude
        meta moduleauthor object only option parsed-literal productionlist program pull-quote py:type raw
        replace role rst-class rubric sectionauthor sectnum seealso sidebar table tabularcolumns target-notes
        title topic unicode versionadded versionchanged versionremoved api-summary
    """,
}
DIRECTIVES = {name: kind for kind, names in _NAMES.items() for name in names.split()}

ROLES = """
    abbr abbreviation acronym any attr class code command const data deco dfn doc download emphasis envvar eq
    exc file func guilabel index kbd keyword literal manpage math menuselection meth mod numref obj option pep
    program ref regexp rfc samp strong sub subscript sup superscript term title token type
""".split()  # noqa: SIM905
CAPTIONED_ROLES = ("ref", "doc", "term", "download", "numref")
SHORTEST_NAME = 4  # a name that is one letter from a shorter one is taken for an extension's, not a slip
