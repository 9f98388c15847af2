PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: install demo up starter test lint lock

install: $(INSTALLED)

$(INSTALLED): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14) and "Lexflow needs Python 3.11, 3.12 or 3.13. Name one with: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --requirement requirements.txt --editable .
	touch $@

demo up starter: $(INSTALLED)
	@exec $(BIN)/lexflow $@ $(ARGS)

# Three processes keep two cores busy, since many tests wait for servers.
test: $(INSTALLED)
	@$(BIN)/python -m compileall -q pipelines models tests/support
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lock:
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --extra production --no-annotate \
		--custom-compile-command 'make lock' --output-file requirements.txt pyproject.toml
