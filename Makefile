PYTHON ?= python3
BIN := .venv/bin

MODELS ?= .models

.PHONY: demo test test-model lint

demo: .venv/.product
	$(BIN)/ivg-stream demo

# The tests start the command many times, and a CI machine often forbids Python to keep its bytecode.
test: .venv/.dev
	$(BIN)/python -m compileall -q ivg_stream tests
	$(BIN)/pytest -q -n 2 --dist worksteal

test-model: .venv/.dev $(MODELS)/build/bin/llama-server
	MODELS=$(MODELS) $(BIN)/pytest -q -s -m model tests/model

$(MODELS)/build/bin/llama-server:
	PYTHON=$(PYTHON) tests/model/prepare.sh $(MODELS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# pip would compile bytecode on one core, and for its libraries' own tests too.
.venv/.product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q --no-compile -e .
	-$(BIN)/python -m compileall -qq -j 0 -x /tests/ .venv/lib ivg_stream
	touch $@

.venv/.dev: .venv/.product
	$(BIN)/pip install -q -e '.[dev]'
	touch $@
