"""Channel shuffle against torch's own."""

import torch
from torch import Tensor

import twinops
from tools.benchmarks.ops.timing import Race, print_row

# (N, C, H, W) and groups: stages of ShuffleNet v2 (two groups) and of v1 (three, four and eight).
CASES = [
    ((16, 116, 28, 28), 2),
    ((16, 232, 14, 14), 2),
    ((8, 240, 28, 28), 3),
    ((8, 272, 28, 28), 4),
    ((4, 384, 28, 28), 8),
]


def run(rounds: int) -> None:
    print_row("", "twinops ms", "times as fast", "/ copy")
    for data_format in ("NCHW", "NHWC"):
        for shape, groups in CASES:
            race = measure(torch.randn(shape), groups, data_format, rounds)
            figures = (
                race.milliseconds("twinops"),
                race.ratio("torch", "twinops"),
                race.ratio("twinops", "copy"),
            )
            print_row(f"{data_format} {list(shape)} {groups} groups", *figures)


def measure(nchw: Tensor, groups: int, data_format: str, rounds: int) -> Race:
    to_format = ["NCHW".index(axis) for axis in data_format]
    x = nchw.permute(to_format).contiguous()
    view = x.permute([data_format.index(axis) for axis in "NCHW"])

    def ours() -> Tensor:
        return twinops.channel_shuffle(x, groups, data_format)

    def theirs() -> Tensor:
        return torch.channel_shuffle(view, groups).permute(to_format)

    torch.testing.assert_close(ours(), theirs(), atol=0, rtol=0)
    return Race({"twinops": ours, "torch": theirs, "copy": x.clone}, rounds)
