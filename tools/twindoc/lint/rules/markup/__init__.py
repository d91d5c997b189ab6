"""Markup that will not render as meant."""
