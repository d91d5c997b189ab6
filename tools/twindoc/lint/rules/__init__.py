"""The rules, one folder for each family. Importing this package registers them all."""

from importlib import import_module
from pkgutil import walk_packages

from twindoc.lint.engine.rule import RULES

__all__ = ["RULES"]

for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
