"""The Sphinx extension.

`extension` gives any project the directives, and `theme` adds what readers of a twindoc site get.
`build` makes both languages, and `serve` shows them.
"""
