"""Time twinops against its peers: python -m tools.benchmarks.ops [SUITE...]."""

import argparse

import torch

from tools.benchmarks.ops import rope, shuffle, sparse, sparse_training

SUITES = {
    "sparse": sparse.run,
    "sparse-training": sparse_training.run,
    "rope": rope.run,
    "rope-compiled": rope.run_compiled,
    "shuffle": shuffle.run,
    "rope-gpu": rope.run_on_gpu,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"{', '.join(SUITES)} (default: all)")
    parser.add_argument("--rounds", type=int, default=9, help="turns that each candidate gets (default: 9)")
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"unknown suite: {', '.join(sorted(unknown))}")
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    for name in arguments.suites or SUITES:
        torch.manual_seed(0)
        print(f"\n{name}")
        SUITES[name](arguments.rounds)


main()
