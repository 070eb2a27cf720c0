PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test lint bench messages

run: .venv/has-site
	$(BIN)/secondthought serve --demo $(ARGS)

test: .venv/has-tools
	$(BIN)/pytest $(ARGS)

lint: .venv/has-tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-tools
	$(BIN)/python -m benchmarks $(ARGS)

messages: .venv/has-tools
	mkdir -p secondthought/locale
	$(BIN)/pybabel extract --mapping-file pyproject.toml --keyword gettext_lazy --output secondthought/locale/django.pot .

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-site: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv, which takes a minute or two."
	$(INSTALL) --editable '.[meaning]'
	@touch $@

.venv/has-tools: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[meaning,dev]'
	@touch $@ .venv/has-site
