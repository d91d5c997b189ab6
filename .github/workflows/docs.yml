name: docs

# Examples are code, and a fork's pull request may hold any. So this runs on `pull_request`, with a
# read-only token and no secret, and reports through annotations and the job summary, which need neither.
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: docs-${{ github.ref }}
  cancel-in-progress: true

jobs:
  docs:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - id: install
        run: make install
      - name: Check
        run: .venv/bin/twindoc check --strict --claims --format github
      - name: Summarise
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: .venv/bin/twindoc check --strict --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Build
        id: build
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: make html
      - name: Upload the preview
        if: ${{ !cancelled() && steps.build.outcome != 'skipped' }}
        uses: actions/upload-artifact@v4
        with:
          name: preview
          path: build/html
          retention-days: 14
