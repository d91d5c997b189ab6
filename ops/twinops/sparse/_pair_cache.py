"""The pairs that a `key` names.

They are kept here and not on the output tensor, where any torch op in between (a ReLU) would lose them.
"""

import functools
from collections import deque
from collections.abc import Callable, Hashable

import torch
from torch import Tensor

from twinops import _streams
from twinops.sparse._pairs import Pairs

_MAX_ENTRIES = 32


def reuse(name: Hashable, sites: Tensor, search: Callable[[], Pairs]) -> Pairs:
    """Return the last pairs found under `name` if they were found for these very sites."""
    slot = _slot(name, sites.device, _streams.current(sites.device))
    for known_sites, pairs in tuple(slot):
        if torch.equal(known_sites, sites):
            return pairs
    pairs = search()
    slot.append((sites.clone(), pairs))  # a copy, as the caller may write to the original
    return pairs


@functools.lru_cache(maxsize=_MAX_ENTRIES)
def _slot(*identity: object) -> deque[tuple[Tensor, Pairs]]:
    return deque(maxlen=1)
