"""The one client of a language model, behind an OpenAI-compatible endpoint or in batch files."""
