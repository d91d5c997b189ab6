"""Finds by experiment what a legend's call does to each cell."""
