PYTHON ?= python3
BIN = .venv/bin

.PHONY: run demo test faults bench docs

run: .venv/.run
	@$(BIN)/dramaturge run

demo: .venv/.demo
	@$(BIN)/dramaturge demo $(ARGS)

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto $(ARGS)

faults: .venv/.dev
	$(BIN)/pytest -n auto --full tests/faults

bench: .venv/.dev
	$(BIN)/python -m tests.bench $(ARGS)

docs: .venv/.dev
	$(BIN)/python -m tests.manual

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet -e .
	@touch $@

.venv/.demo .venv/.dev: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet -e ".[$*]"
	@touch $@
