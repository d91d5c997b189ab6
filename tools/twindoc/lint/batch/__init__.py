"""Linting files on disk: reading and writing them, the cache, and the other cores."""
