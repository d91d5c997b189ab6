"""Shown output against printed output."""
