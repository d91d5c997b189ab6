"""Varies the calls that examples make, and has the worker run them."""
