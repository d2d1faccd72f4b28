PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
OPENSEARCH := .opensearch

.PHONY: run test lint wheels bench-tools opensearch

run: $(VENV)/.app
	$(BIN)/wordheft $(ARGS)

# The tests start Python dozens of times, and without bytecode each start would compile the package anew.
test: $(VENV)/.dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

wheels: $(VENV)/.dev
	$(BIN)/python .ci/wheels.py

bench-tools: $(VENV)/.bench

# Starts a real OpenSearch on loopback, compares it with wordheft, and stops it. SCIFACT may name a folder.
opensearch: $(VENV)/.dev $(OPENSEARCH)/libexec/opensearch
	$(BIN)/python benchmarks/opensearch.py $(OPENSEARCH) $(SCIFACT)

$(OPENSEARCH)/libexec/opensearch:
	micromamba create --yes --quiet --prefix $(abspath $(OPENSEARCH)) --override-channels --channel conda-forge 'opensearch>=3'

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' || { \
		echo 'wordheft needs Python 3.11 to 3.14, which "$(PYTHON)" is not; name another, as in "make run PYTHON=python3.14", or use "uv run wordheft".' >&2; \
		exit 1; }
	$(PYTHON) -m venv $(VENV)

# A venv that "uv run" has made has no pip.
$(BIN)/pip3: | $(BIN)/python
	$(BIN)/python -m ensurepip

$(VENV)/.app: pyproject.toml | $(BIN)/pip3
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml | $(BIN)/pip3
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@ $(VENV)/.app
