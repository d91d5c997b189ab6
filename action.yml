name: twindoc check
description: Lints the Chinese, runs the examples, and fails on stale translations.

inputs:
  python:
    description: The interpreter that can import the documented library.
    default: python
  changed-since:
    description: Check only what differs from this commit. Empty checks everything.
    default: ${{ github.event.pull_request.base.sha }}
  arguments:
    description: More arguments for `twindoc check`, such as `--strict`.
    default: ""

runs:
  using: composite
  steps:
    # In an environment of its own, so that the project's Sphinx stays as it is.
    - shell: bash
      run: |
        python -m venv "$RUNNER_TEMP/twindoc"
        "$RUNNER_TEMP/twindoc/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - uses: actions/cache@v4
      with:
        path: .twindoc_cache
        key: twindoc-${{ runner.os }}-${{ github.sha }}
        restore-keys: twindoc-${{ runner.os }}-
    - shell: bash
      env:
        LIBRARY_PYTHON: ${{ inputs.python }}
        SINCE: ${{ inputs.changed-since }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        status=0
        "$RUNNER_TEMP/twindoc/bin/twindoc" check --python "$LIBRARY_PYTHON" ${SINCE:+--changed-since "$SINCE"} \
          --format github --summary "$RUNNER_TEMP/twindoc.md" $ARGUMENTS || status=$?
        if [ -f "$RUNNER_TEMP/twindoc.md" ]; then cat "$RUNNER_TEMP/twindoc.md" >> "$GITHUB_STEP_SUMMARY"; fi
        exit $status
