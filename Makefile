PYTHON ?= python3
BIN := .venv/bin
# The tests start many servers, and each would compile the source afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick setup lint types bench reference firefox

run: .venv/.run
	$(BIN)/holotable serve $(ARGS)

test: setup lint types
	$(BIN)/pytest -q -n 2 --dist worksteal

quick: .venv/.dev
	$(BIN)/pytest -q -n 2 -m "not slow" tests/rules tests/project/test_imports.py

firefox: .venv/.firefox node_modules/.installed
	$(BIN)/python -m tests.support.programs firefox
	$(BIN)/pytest -q tests/firefox $(ARGS)

setup: .venv/.dev node_modules/.installed
	$(BIN)/python -m tests.support.programs

lint: .venv/.dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	npx eslint .

types: .venv/.dev node_modules/.installed
	$(BIN)/mypy
	for project in typecheck/*.json; do npx tsc --project $$project || exit 1; done

reference: .venv/.dev
	$(BIN)/python -m tests.project.reference

bench: .venv/.dev node_modules/.installed
	$(BIN)/python -m tests.bench $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/.run

.venv/.firefox: .venv/.dev
	$(BIN)/pip install --quiet --editable ".[firefox]"
	touch $@

node_modules/.installed: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
