ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
EXE := .exe
else
PYTHON ?= python3
BIN := .venv/bin
endif
SYNC := $(BIN)/uv sync --locked --inexact --quiet --compile-bytecode --python $(BIN)/python$(EXE)
PYTEST := $(BIN)/pytest -q -n 3 --dist worksteal

.PHONY: run test quick browsers lint docs pin bench fuzz install install-dev

run: install
	$(BIN)/divine serve --sample $(ARGS)

test: install-dev
	$(BIN)/python scripts/ensure_chromium.py
	$(PYTEST)

quick: install-dev
	$(PYTEST) --ignore tests/web/browser

browsers: install-dev
	$(SYNC) --all-extras --group browsers
	$(BIN)/python -m scripts.ensure_browsers
	$(BIN)/pytest -q tests/browsers

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: install-dev
	$(BIN)/python -m scripts.reference

pin: install-dev
	$(BIN)/python -m scripts.surface

bench: install-dev
	$(BIN)/python -m bench $(PARTS)

fuzz: install-dev
	$(SYNC) --all-extras --group fuzz
	for target in dice pasted dates pantheon party restore play; do $(BIN)/python -m fuzz.parsers $$target || exit; done
	$(BIN)/python -m fuzz.api

install: $(BIN)/uv$(EXE)
	$(SYNC) --no-dev --all-extras
	$(BIN)/python -m compileall -q src

install-dev: $(BIN)/uv$(EXE)
	$(SYNC) --all-extras
	$(BIN)/python -m compileall -q src

$(BIN)/uv$(EXE):
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
