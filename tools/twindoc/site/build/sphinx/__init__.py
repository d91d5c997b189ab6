"""One language's Sphinx application, and all that leans on Sphinx's internals.

The subclasses here override its private steps. Code elsewhere goes through `internals`.
"""
