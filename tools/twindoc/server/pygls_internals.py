"""All that leans on pygls' internals."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pygls.lsp.server import LanguageServer


def replace_handlers(server: LanguageServer, handlers: dict[str, Callable[[Any], None]]) -> None:
    """`feature` only adds to pygls' own handlers, which keep a future for every keystroke, for good."""
    server.protocol.fm.builtin_features.update(handlers)
