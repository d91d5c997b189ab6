"""Builds both languages of a site, each in a Sphinx process of its own that can stay resident."""
