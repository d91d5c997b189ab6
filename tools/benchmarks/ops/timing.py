"""Interleaved timing, which a busy machine disturbs equally for every candidate."""

import statistics
import time
from collections.abc import Callable, Mapping

import torch

Candidate = Callable[[], object]

_TURN_SECONDS = 0.02


def cpu_seconds(candidate: Candidate, calls: int) -> float:
    start = time.process_time()
    for _ in range(calls):
        candidate()
    return (time.process_time() - start) / calls


def gpu_seconds(candidate: Candidate, calls: int) -> float:
    start, end = (torch.Event("cuda", enable_timing=True) for _ in range(2))
    start.record()
    for _ in range(calls):
        candidate()
    end.record()
    end.synchronize()
    return float(start.elapsed_time(end)) / 1000 / calls


class Race:
    """Runs the candidates in turn, round after round."""

    def __init__(
        self,
        candidates: Mapping[str, Candidate],
        rounds: int,
        clock: Callable[[Candidate, int], float] = cpu_seconds,
    ) -> None:
        calls = {}
        for name, candidate in candidates.items():
            candidate()  # warms caches and compiles kernels
            calls[name] = max(round(_TURN_SECONDS / max(clock(candidate, 1), 1e-6)), 1)
        self.seconds: dict[str, list[float]] = {name: [] for name in candidates}
        for _ in range(rounds):
            for name, candidate in candidates.items():
                self.seconds[name].append(clock(candidate, calls[name]))

    def milliseconds(self, name: str) -> float:
        return 1000 * statistics.median(self.seconds[name])

    def ratio(self, name: str, other: str) -> float:
        """The median, over the rounds, of `name`'s time divided by `other`'s."""
        return statistics.median(a / b for a, b in zip(self.seconds[name], self.seconds[other], strict=True))


def print_row(label: str, *cells: str | float) -> None:
    print(f"{label:<36}" + "".join(f"{c:>16}" if isinstance(c, str) else f"{c:>16.2f}" for c in cells))
