PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
OLDEST := 3.11
IS_RECENT := import sys; assert sys.version_info >= tuple(map(int, "$(OLDEST)".split(".")))

# A .venv is sound if its Python runs, is recent and has pip, and the folder hasn't been moved since.
SOUND := $(shell $(BIN)/python -c '$(IS_RECENT); import pip' 2>/dev/null && grep -sqF "$$(pwd -P)/$(BIN)" $(BIN)/pip && echo yes)

.PHONY: demo run test test-postgres lint peers smoke pins translations new-venv

demo: .venv/.product  ## chat in the terminal; FILE=... opens your own knowledge base
	@$(BIN)/likelier demo $(FILE)

run: .venv/.product
	@$(BIN)/likelier run

# The tests start many interpreters, and without bytecode each would compile the project anew.
test: .venv/.test  ## THOROUGH=1 runs the random walks at full length, as CI does
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

test-postgres: .venv/.test .venv/.postgres  ## the same, with those that need a server
	.ci/with-postgres $(MAKE) --no-print-directory test

lint: .venv/.test .venv/.lint .venv/.postgres
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

peers: .venv/.test .venv/.peers  ## what the benchmarks compare against

smoke: peers .venv/.postgres  ## run every benchmark small, to see that it still works
	.ci/with-postgres $(BIN)/python -m tests.benchmarks

translations: .venv/.product  ## add new messages to kb/locales, to be filled in
	$(BIN)/python -m kb.locales

pins:  ## needs uv
	uv pip compile pyproject.toml --quiet --all-extras --universal --python-version $(OLDEST) \
		--no-header --no-annotate --output-file constraints.txt

.venv/.product: pyproject.toml constraints.txt $(if $(SOUND),,new-venv)
	@echo "Installing Likelier into .venv ..."
	@$(INSTALL) .
	@touch $@

new-venv:
	@$(PYTHON) -c '$(IS_RECENT)' 2>/dev/null || { \
		echo "Likelier needs Python $(OLDEST) or later, but $(PYTHON) is $$($(PYTHON) --version 2>/dev/null || echo missing)."; \
		echo "Install a newer one and name it, as in: make $(or $(MAKECMDGOALS),demo) PYTHON=python3.13"; \
		exit 1; } >&2
	@rm -rf .venv
	@$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.%: .venv/.product
	@$(INSTALL) '.[$*]'
	@touch $@
