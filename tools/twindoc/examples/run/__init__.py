"""Running steps in the worker, and judging what happened."""
