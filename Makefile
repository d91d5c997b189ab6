PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: all install lint examples html check serve vsix test test-triton test-windows ecosystem clean help
.NOTPARALLEL:

all: lint examples html ## lint the pages, run the examples and build the site
	@echo "Open build/html/zh/index.html or build/html/en/index.html"

install: $(INSTALLED) ## make .venv and install twindoc, twinops and the test tools

$(INSTALLED): pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[ops,dev]"
	$(BIN)/python -m compileall -q tools/twindoc
	touch $@

lint: install ## check the pages and the docstrings
	$(BIN)/twindoc lint --strict

examples: install ## run every example
	$(BIN)/twindoc examples

html: install ## build build/html/zh and build/html/en
	$(BIN)/twindoc build --strict

check: install ## what CI runs on the pages: lint, examples, claims and stale translations
	$(BIN)/twindoc check --strict --claims

serve: install ## show the site, and rebuild it as files are saved
	$(BIN)/twindoc serve

vsix: ## pack the VS Code extension into build/twindoc.vsix (needs Node 20)
	mkdir -p build
	cd tools/vscode && npm install --silent --ignore-scripts && npm run --silent package -- --out ../../build/twindoc.vsix

test: install ## run the tests
	$(BIN)/pytest

test-triton: install build/triton ## test the Triton kernel without a GPU (Triton takes 1 GB)
	REQUIRE_TRITON=1 PYTHONPATH=build/triton $(BIN)/pytest tests/twinops/triton

test-windows: install ## run twindoc's tests on Windows Python, under Wine
	.ci/wine

ecosystem: install ## try twindoc on copies of the projects in CHECKOUTS; SINCE=commit compares findings
	unshare --net --map-root-user $(BIN)/python -m tools.ecosystem $(CHECKOUTS) $(if $(SINCE),--since $(SINCE))

build/triton:
	$(BIN)/python -m pip install --quiet --no-deps --target $@ triton==3.9.0

clean: ## remove what was built and cached; .venv stays
	rm -rf build .twindoc_cache .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-12s %s\n", $$1, $$2 }' Makefile
