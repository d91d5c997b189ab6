"""Finds examples, runs each in isolation, and judges what it printed."""
