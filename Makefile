PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
OPENSEARCH := .opensearch

.PHONY: run test lint bench-tools opensearch

run: $(VENV)/.app
	$(BIN)/wordheft $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench-tools: $(VENV)/.bench

# Starts a real OpenSearch on loopback, compares it with wordheft, and stops it. SCIFACT may name a folder.
opensearch: $(VENV)/.dev $(OPENSEARCH)/libexec/opensearch
	$(BIN)/python benchmarks/opensearch.py $(OPENSEARCH) $(SCIFACT)

$(OPENSEARCH)/libexec/opensearch:
	micromamba create --yes --quiet --prefix $(abspath $(OPENSEARCH)) --override-channels --channel conda-forge 'opensearch>=3'

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@ $(VENV)/.app
