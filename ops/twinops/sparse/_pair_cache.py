"""The pairs that a `key` names.

They are kept here and not on the output tensor, where any torch op in between (a ReLU) would lose them.
"""

import functools
from collections import deque

import torch
from torch import Tensor

from twinops.sparse import _pairs
from twinops.sparse._geometry import Geometry

_MAX_ENTRIES = 32


def submanifold_pairs(key: str, sites: Tensor, batch: int, geometry: Geometry) -> _pairs.Pairs:
    """Reuse the last pairs built under `key` if they were built for these very sites."""
    # Tensors made in inference mode cannot take part in autograd later.
    slot = _slot(key, geometry, sites.device, torch.is_inference_mode_enabled())
    for known_sites, pairs in tuple(slot):
        if torch.equal(known_sites, sites):
            return pairs
    pairs = _pairs.submanifold(sites, batch, geometry)
    slot.append((sites.clone(), pairs))  # a copy, as the caller may write to the original
    return pairs


@functools.lru_cache(maxsize=_MAX_ENTRIES)
def _slot(*identity: object) -> deque[tuple[Tensor, _pairs.Pairs]]:
    return deque(maxlen=1)
