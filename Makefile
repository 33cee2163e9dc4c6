PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test model

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.plain: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

demo: .venv/.plain
	$(BIN)/hopespeech score examples/comments.csv --top 12
	$(BIN)/hopespeech report examples/comments.csv -o report.html

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

model: .venv/.dev
	$(BIN)/python -m hopespeech.training
