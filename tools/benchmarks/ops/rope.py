"""Rotary position embedding against a copy, and against the usual formula, compiled or not."""

import importlib.util

import torch
from torch import Tensor

import twinops
from tools.benchmarks.ops.timing import Candidate, Race, gpu_seconds, print_row

STYLES = {"interleaved": True, "halves": False}
CPU_SHAPES = [(2, 512, 8, 128), (1, 256, 32, 128), (4, 512, 8, 64)]  # 4 MB each in float32
GPU_SHAPE = (8, 4096, 32, 128)  # far larger than any GPU's cache


def run(rounds: int) -> None:
    print_row("", "twinops ms", "times as fast", "/ copy")
    for shape in CPU_SHAPES:
        for style, interleaved in STYLES.items():
            race = Race(candidates(torch.randn(shape), interleaved), rounds)
            figures = (
                race.milliseconds("twinops"),
                race.ratio("eager", "twinops"),
                race.ratio("twinops", "copy"),
            )
            print_row(f"{list(shape)} {style}", *figures)


def run_compiled(rounds: int) -> None:
    print_row("", "compiled ms", "times as fast", "/ not compiled")
    for shape in CPU_SHAPES:
        for style, interleaved in STYLES.items():
            torch.compiler.reset()  # or the second shape would be compiled as a dynamic one
            plain = candidates(torch.randn(shape), interleaved)
            compiled = {name: torch.compile(plain[name], fullgraph=True) for name in ("twinops", "eager")}
            torch.testing.assert_close(compiled["twinops"](), compiled["eager"]())
            race = Race(compiled | {"not compiled": plain["twinops"]}, rounds)
            figures = (
                race.milliseconds("twinops"),
                race.ratio("eager", "twinops"),
                race.ratio("twinops", "not compiled"),
            )
            print_row(f"{list(shape)} {style}", *figures)


def run_on_gpu(rounds: int) -> None:
    if not torch.cuda.is_available():
        print("skipped: there is no GPU")
        return
    path = "the Triton kernel" if importlib.util.find_spec("triton") else "torch ops, as Triton is missing"
    print(f"{torch.cuda.get_device_name()}, {list(GPU_SHAPE)}, {path}")
    print_row("", "twinops ms", "times as fast", "% of a copy")
    for dtype in (torch.float32, torch.bfloat16):
        for style, interleaved in STYLES.items():
            q = torch.randn(GPU_SHAPE, dtype=dtype, device="cuda")
            race = Race(candidates(q, interleaved), rounds, gpu_seconds)
            bandwidth = 100 * race.ratio("copy", "twinops")
            print_row(
                f"{dtype} {style}", race.milliseconds("twinops"), race.ratio("eager", "twinops"), bandwidth
            )


def candidates(q: Tensor, interleaved: bool) -> dict[str, Candidate]:
    angles = torch.randn(1, q.shape[1], 1, q.shape[3], dtype=q.dtype, device=q.device)
    sin, cos = angles.sin(), angles.cos()

    def ours() -> Tensor:
        return twinops.fused_rotary_position_embedding(
            q, sin=sin, cos=cos, use_neox_rotary_style=interleaved
        )[0]

    def eager() -> Tensor:
        if interleaved:
            return q * cos + torch.stack([-q[..., 1::2], q[..., ::2]], dim=-1).flatten(-2) * sin
        lo, hi = q.chunk(2, dim=-1)
        return q * cos + torch.cat([-hi, lo], dim=-1) * sin

    # The eager formula rounds three times, on values of up to about 8.
    torch.testing.assert_close(ours(), eager(), atol=16 * torch.finfo(q.dtype).eps, rtol=0)
    return {"twinops": ours, "eager": eager, "copy": q.clone}
