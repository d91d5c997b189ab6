"""Rewrites the shown output of failing examples. Whatever it cannot prove harmless, it leaves alone."""
