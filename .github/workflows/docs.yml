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
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - id: install
        run: make install
      - name: Check
        id: check
        run: .venv/bin/twindoc check --strict --claims --format github --summary build/summary.md
      - name: Build
        id: build
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: make html
      - name: Upload the preview
        if: ${{ !cancelled() && steps.build.outcome != 'skipped' }}
        uses: actions/upload-artifact@v7
        with:
          name: preview
          path: build/html
          retention-days: 14
      - name: Test
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: make test
      # The summary is that of the very run above, with --claims. It stands alone only if it tells the outcome.
      - name: Summarise
        if: ${{ !cancelled() }}
        env:
          TELLS_OUTCOME: ${{ job.status == 'success' || steps.check.outcome == 'failure' }}
        run: |
          if [ "$TELLS_OUTCOME" = true ] && [ -f build/summary.md ]; then
            cat build/summary.md
          else
            echo "## The job failed: see the log of its first red step"
          fi >> "$GITHUB_STEP_SUMMARY"
