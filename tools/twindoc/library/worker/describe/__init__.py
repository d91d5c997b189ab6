"""Tells what the library's objects are, and which of them are public."""
