PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# On a machine with a GPU: make test RUNTIME=gpu
RUNTIME ?= cpu
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
NATIVE := CMakeLists.txt pyproject.toml $(shell find csrc -type f)
PACKAGE := $(shell find lexicon export -name '*.py')

.PHONY: demo test test-slow lint sanitize

demo: $(VENV)/.base
	mkdir -p build
	$(BIN)/lexicon build examples/reviews.csv -o build/dictionary.csv --report build/report.html

test: $(VENV)/.test
	$(PYTEST) -m "not slow"

test-slow: $(VENV)/.test
	$(PYTEST) -m slow

lint: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/clang-format --dry-run --Werror $(filter %.cpp %.h,$(NATIVE))
	tools/check_types $(BIN)

sanitize: $(VENV)/.test
	tools/check_native $(BIN)

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: $(NATIVE) $(PACKAGE) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.test: $(NATIVE) $(PACKAGE) | $(BIN)/pip
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable '.[$(RUNTIME),test,lint]'
	touch $@ $(VENV)/.base
