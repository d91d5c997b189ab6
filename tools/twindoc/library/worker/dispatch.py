"""The requests that the worker answers. Each is named "topic.function"."""

from __future__ import annotations

import importlib
from typing import Any

_MODULES = {
    "describe": ".describe.description",
    "details": ".describe.details",
    "public": ".describe.public",
    "uses": ".describe.uses",
    "pool": ".run.pool",
    "execute": ".run.execute",
    "legend": ".legend.figure",
    "inputs": ".evidence",
}


def function_for(request: str) -> Any:
    """Its module is imported only now, so that describing does not wait for the code that runs examples."""
    topic, function = request.split(".")
    return getattr(importlib.import_module(_MODULES[topic], __package__), function)
