"""What Sphinx's directives and roles mean. reST and MyST share their names."""

from pathlib import Path

import tomli

from twindoc.document import Kind

_NAMES = tomli.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
BARE_BOXES = "glossary grid-item hlist margin tab-set tabs todo toggle"  # these take no argument
DIRECTIVES = {name: Kind[kind] for kind, names in _NAMES["directives"].items() for name in names.split()}
DIRECTIVES |= dict.fromkeys(BARE_BOXES.split(), Kind.BOX)
NOTES = tuple(_NAMES["directives"]["NOTE"].split())
ROLES = _NAMES["roles"].split()
CAPTIONED_ROLES = ("ref", "doc", "term", "download", "numref")
SHORTEST_NAME = 4  # a name that is one letter from a shorter one is taken for an extension's, not a slip
