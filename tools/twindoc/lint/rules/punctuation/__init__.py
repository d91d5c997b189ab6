"""The marks of Chinese sentences."""
