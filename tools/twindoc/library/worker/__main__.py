"""Answers requests, one line of JSON each: ["module.function", argument, ...].

Its arguments are a folder to work in, and folders to import from. An example's process is given no folder.
"""

from __future__ import annotations

import importlib
import json
import os
import sys
import tempfile
import types
from pathlib import Path

PACKAGE = "_twindoc_worker"


def main() -> None:
    here = Path(__file__).resolve().parent
    # This folder becomes a package, so that its modules cannot shadow the library's.
    package = sys.modules[PACKAGE] = types.ModuleType(PACKAGE)
    package.__path__ = [str(here)]
    folder, *path = sys.argv[1:]
    del sys.argv[1:]
    installed = [os.path.abspath(entry) for entry in sys.path if Path(entry).resolve() != here]
    sys.path[:] = [*path, *installed]
    if folder:
        sys.path.append(os.getcwd())
        importlib.import_module(f"{PACKAGE}.lifetime").guard(folder)
        os.chdir(folder)  # so that what the library writes as it loads is not left in the project
        tempfile.tempdir = os.environ["TMPDIR"] = os.getcwd()

    # The library may print or read; the conversation moves to descriptors that it does not know.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    try:
        for request in requests:
            name, *arguments = json.loads(request)
            module, function = name.split(".")
            result = getattr(importlib.import_module(f"{PACKAGE}.{module}"), function)(*arguments)
            print(json.dumps(result), file=replies, flush=True)
    finally:  # twindoc has finished, or was interrupted or killed
        if pool := sys.modules.get(f"{PACKAGE}.pool"):
            pool.stop_all()
    os._exit(0)  # threads that the library started must not keep the worker alive


if __name__ == "__main__":
    main()
