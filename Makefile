PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run test lint pytest bench soak

demo: .venv/.demo
	$(BIN)/undercard demo $(ARGS)

run: .venv/.run
	$(BIN)/undercard run

test: .venv/.test
	$(MAKE) -j2 lint pytest

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: .venv/.compiled
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

bench: .venv/.test
	$(BIN)/python -m tests.bench.load $(ARGS)

soak: .venv/.test
	$(BIN)/python -m tests.wire.soak $(ARGS)

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Undercard needs Python 3.11 or later: try PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	touch $@

.venv/.demo .venv/.test: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q --no-compile -c constraints.txt -e '.[$*]'
	touch $@

# Compile only what the tests import, and once, before each of their processes would.
.venv/.compiled: .venv/.test
	-PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q --collect-only > $@
