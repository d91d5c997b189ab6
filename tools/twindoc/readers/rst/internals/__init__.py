"""All that leans on docutils' internals. `tests/readers/test_internals.py` fails when one of them moves."""
