PYTHON ?= python3
BIN := .venv/bin
# The tests start many servers, and each would compile the source afresh.
unexport PYTHONDONTWRITEBYTECODE

# The app is made from an installed wheel, in an environment of its own. -I keeps the checkout out.
APP_PYTHON := build/app/venv/bin/python
APP_TEST := $(APP_PYTHON) -E -m pytest -q --confcutdir tests/app tests/app
APP_SOURCES = pyproject.toml LICENSE $(shell find app/* server rules foundry-bridge roll20-bridge \
	-name __pycache__ -prune -o -print)

.PHONY: run test quick setup lint types bench reference firefox app app-test app-wine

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

app: dist/.native

app-test: dist/.native
	$(APP_TEST) $(ARGS)

app-wine: dist/.wine
	$(APP_TEST) --wine $(ARGS)

$(APP_PYTHON):
	$(PYTHON) -m venv build/app/venv

build/app/.installed: $(APP_SOURCES) | $(APP_PYTHON)
	$(APP_PYTHON) -I -m pip install --quiet --no-compile ".[app,app-test]"
	touch $@

dist/.native: build/app/.installed
	$(APP_PYTHON) -I app/build.py
	touch $@

dist/.wine: build/app/.installed tests/app/wine.py
	$(APP_PYTHON) -E -m tests.app.wine
	touch $@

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
