PYTHON ?= python3
BIN := .venv/bin
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate

.PHONY: run test lint bench lock

run: .venv/installed
	$(BIN)/questhall serve --demo $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

bench: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

lock: .venv/installed-dev
	$(LOCK) pyproject.toml -o requirements/run.lock $(ARGS)
	$(LOCK) pyproject.toml --group dev -c requirements/run.lock -o requirements/dev.lock $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: requirements/run.lock pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --require-hashes -r requirements/run.lock
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

.venv/installed-dev: requirements/dev.lock .venv/installed
	$(BIN)/python -m pip install --quiet --require-hashes -r requirements/dev.lock
	touch $@
