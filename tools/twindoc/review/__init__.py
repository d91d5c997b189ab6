"""Asks a model to read passages for meaning, checks its answers, and stores them as verdicts."""
