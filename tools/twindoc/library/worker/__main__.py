"""Answers requests, one line of JSON each: ["module:function", argument, ...].

A module is imported only when it is asked for, so describing does not wait for the code that runs examples.
The arguments are a folder to work in, and folders to import from. An example's process is given no folder.
"""

from __future__ import annotations

import importlib
import json
import os
import pkgutil
import sys
import tempfile
import types
from pathlib import Path

_ALIAS = "_twindoc"  # so that neither twindoc nor the library can shadow the other's modules
_WORKER = f"{_ALIAS}.library.worker"


def main() -> None:
    here = Path(__file__).resolve().parent
    # Empty stand-ins for the packages above, whose own `__init__` would import the rest of twindoc.
    for name, parent in ((_ALIAS, here.parents[1]), (f"{_ALIAS}.library", here.parent)):
        sys.modules[name] = types.ModuleType(name)
        sys.modules[name].__path__ = [str(parent)]

    folder, *path = sys.argv[1:]
    del sys.argv[1:]
    installed = [os.path.abspath(entry) for entry in sys.path if Path(entry).resolve() != here]
    sys.path[:] = [*path, *installed]
    if folder:
        sys.path.append(os.getcwd())
        importlib.import_module(f"{_WORKER}.lifetime").guard(folder)
        os.chdir(folder)  # so that what the library writes as it loads is not left in the project
        tempfile.tempdir = os.environ["TMPDIR"] = os.getcwd()

    # The library may print or read; the conversation moves to descriptors that it does not know.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    try:
        for request in requests:
            name, *arguments = json.loads(request)
            function = pkgutil.resolve_name(f"{_WORKER}.{name}")
            print(json.dumps(function(*arguments)), file=replies, flush=True)
    finally:  # twindoc has finished, or was interrupted or killed
        if pool := sys.modules.get(f"{_WORKER}.run.pool"):
            pool.stop_all()
    os._exit(0)  # threads that the library started must not keep the worker alive


if __name__ == "__main__":
    main()
