PYTHON ?= python3
BIN := .venv/bin
SYNC := $(BIN)/uv sync --locked --inexact --quiet --python $(BIN)/python

.PHONY: run test lint docs bench fuzz install install-dev

run: install
	$(BIN)/divine serve --sample

test: install-dev
	$(BIN)/python scripts/ensure_chromium.py
	$(BIN)/pytest -q -n 2

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(BIN)/uv
	$(SYNC) --no-dev

install-dev: $(BIN)/uv
	$(SYNC) --all-extras

$(BIN)/uv:
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
