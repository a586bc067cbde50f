PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint benchmark pango

demo: .venv/installed pango
	$(BIN)/modstore demo

test: lint pango
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses=auto --maxprocesses=4

lint: .venv/installed-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/installed-benchmark
	$(BIN)/python -m benchmarks $(NAMES)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "modstore needs Python 3.11 or later: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh scripts/install-system-package.sh venv
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@ .venv/installed

# Only PDFs need Pango, so everything else goes on if it cannot be installed.
pango: .venv/installed
	@$(BIN)/python -c 'import weasyprint' >/dev/null 2>&1 || sh scripts/install-system-package.sh pango \
		|| echo 'Pango could not be installed, so there will be no PDFs.' >&2
