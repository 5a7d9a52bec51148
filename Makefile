PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
PARALLEL := --numprocesses=auto --maxprocesses=8 --dist=worksteal

.PHONY: run test test-slow test-postgres test-all test-lowest lint bench pins

run: .venv/requirements.installed
	@exec $(BIN)/python manage.py serve --port $(PORT)

test: .venv/requirements-dev.installed
	$(BIN)/pytest $(PARALLEL) -m "not slow"

# Much of their time goes in waiting for a poll or a sweep, so three keep two cores busy.
test-slow: .venv/requirements-dev.installed
	$(BIN)/pytest --numprocesses=3 --dist=worksteal -m slow

test-postgres: .venv/requirements-dev.installed
	$(BIN)/python -m tests.support.on_postgres $(PARALLEL) -m both_databases

test-all: test test-slow test-postgres

# With the oldest release of each library that pyproject.toml allows. It downloads them.
LOWEST := .venv/lowest
test-lowest: | $(BIN)/pip
	$(BIN)/python -m venv --clear $(LOWEST)
	sed -n '/^dependencies/,/^]/ { s/>=/==/; s/^ *"\(.*\)",/\1/p; }' pyproject.toml > $(LOWEST)/pins.txt
	$(LOWEST)/bin/pip install --quiet --disable-pip-version-check --requirement $(LOWEST)/pins.txt \
		aiosmtpd hatchling hypothesis pytest pytest-django time-machine
	$(LOWEST)/bin/pytest -m "not slow" tests/hosting tests/members tests/campaign tests/api tests/alerts tests/catalog

# The checks load the settings, which must not touch a real install's data.
lint: export WOUNDCLOCK_DATA_DIR := .venv/lint-data
lint: export DATABASE_URL :=
lint: .venv/requirements-dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates campaigns/templates --lint
	$(BIN)/python manage.py makemigrations --check --dry-run

bench: .venv/requirements-dev.installed
	@$(BIN)/python -m benchmarks

# After a change to the dependencies in pyproject.toml. Needs uv.
COMPILE := uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make pins" pyproject.toml
pins:
	$(COMPILE) --output-file requirements.txt
	$(COMPILE) --group dev --constraints requirements.txt --output-file requirements-dev.txt

.venv/%.installed: %.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Woundclock needs Python 3.11 or later: make PYTHON=/path/to/it")'
	$(PYTHON) -m venv .venv
