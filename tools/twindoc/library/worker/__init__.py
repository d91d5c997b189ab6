"""Runs in the library's own Python (3.9 or later), where twindoc may not be installed.

So it uses the standard library alone, and its modules import each other by relative names.
Of the rest of twindoc it imports only `project.cache`, for the stamps of files.
"""
