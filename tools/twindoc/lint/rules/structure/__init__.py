"""The form of an API page."""
