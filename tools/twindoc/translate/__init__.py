"""Keeping the two languages in step: what is translated, what is stale, and drafts of what is missing."""
