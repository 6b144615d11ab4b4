PYTHON ?= python3
BIN := .venv/bin
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

.PHONY: run browser test lint wheel

run: .venv/.run
	$(BIN)/harness diagnose experiments/warranty

# Debian's Chromium, for the tests of the report pages. On other systems, put chromium on the PATH yourself.
browser:
	command -v chromium || command -v chromium-browser || \
		($(SUDO) apt-get update -qq && $(SUDO) apt-get install -qq -y --no-install-recommends chromium fonts-liberation)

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
