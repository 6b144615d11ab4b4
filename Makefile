PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint wheel

run: .venv/.run
	$(BIN)/harness diagnose experiments/parental-leave

test: .venv/.test
	$(BIN)/pytest -q

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: .venv/.test
	$(BIN)/python -m tests.wheel_check

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[local]"
	touch $@

.venv/.test: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[local,ray,dev]"
	touch $@
