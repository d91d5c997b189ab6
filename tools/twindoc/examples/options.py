"""The `examples` table of the settings."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from twindoc.project.messages import Text
from twindoc.workspace.settings import Settings


@dataclass(frozen=True)
class Options:
    timeout: float = 60.0  # seconds for each example
    isolation: Literal["auto", "fork", "process"] = "auto"
    device: Literal["cpu", "cuda"] = "cpu"
    setup: str = ""  # code that runs before each example
    module_globals: bool = False  # start a docstring's example with its module's names, as doctest does
    compare: Literal["text", "values"] = "text"
    # Which of a guide's blocks with no prompts count. They may delete, download or train, so none unasked.
    plain_blocks: Literal["none", "complete", "all"] = "none"
    skip: dict[str, str] = field(default_factory=dict)  # a pattern of names, and why

    @classmethod
    def read(cls, settings: Settings) -> Options:
        options = settings.section("examples", cls)
        table = settings.table.table("examples")
        if not options.timeout > 0:
            raise table.error("timeout", Text("timeout must be above 0", "timeout 必须大于 0"))
        for pattern, reason in options.skip.items():
            if not reason.strip():
                cause = Text(f"say why {pattern} is skipped", f"请写明跳过 {pattern} 的原因")
                raise table.error(pattern, cause)
        return options
