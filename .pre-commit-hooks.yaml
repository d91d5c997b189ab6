# A hook's environment has no library in it, so by default these run the rules that need only the page.
# To check signatures and parity too, set args: [--python, .venv/bin/python].
- id: twindoc-lint
  name: twindoc lint
  entry: twindoc lint
  args: [--package=]
  language: python
  files: (?i)\.(rst|md|mdx|markdown|ipynb|po|py)$
  require_serial: true
- id: twindoc-fix
  name: twindoc lint --fix
  entry: twindoc lint --fix
  args: [--package=]
  language: python
  files: (?i)\.(rst|md|mdx|markdown|ipynb|po|py)$
  require_serial: true
