PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: demo run test test-postgres lint peers pins translations

demo: .venv/.product  ## chat in the terminal; FILE=... opens your own knowledge base
	@$(BIN)/likelier demo $(FILE)

run: .venv/.product
	@$(BIN)/likelier run

test: .venv/.test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

test-postgres: .venv/.test .venv/.postgres  ## the same, with those that need a server
	.ci/with-postgres $(MAKE) --no-print-directory test

lint: .venv/.test .venv/.lint .venv/.postgres
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

peers: .venv/.test .venv/.peers  ## what the benchmarks compare against

translations: .venv/.product  ## add new messages to kb/locales, to be filled in
	$(BIN)/pybabel --quiet extract --no-location --no-wrap --sort-output --project Likelier \
		--output-file .venv/messages.pot bot engine kb
	for po in kb/locales/*.po; do \
		$(BIN)/pybabel --quiet update --input-file .venv/messages.pot --output-file $$po --locale $$(basename $$po .po) \
			--no-wrap --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date; \
	done

pins:  ## needs uv
	uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --output-file constraints.txt

.venv/.product: pyproject.toml constraints.txt
	@echo "Installing Likelier into .venv ..."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(INSTALL) .
	@touch $@

.venv/.%: .venv/.product
	@$(INSTALL) '.[$*]'
	@touch $@
