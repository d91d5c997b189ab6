"""The spaces of Chinese sentences."""
