# Each target does all its own set-up. PYTHON must be 3.15 or newer.
BIN := .venv/bin
UV_PIP := $(BIN)/python scripts/uv_pip.py
FOR_LEARNERS := .venv/course
INSTALLED := .venv/installed
VERSION := $(shell cat .python-version)
PYTHON ?= $(if $(shell python$(VERSION) --version 2>/dev/null),python$(VERSION),python3)
CREATED := .venv/python-$(VERSION)
IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < tuple(map(int, "$(VERSION)".split("."))))'

NOTEBOOKS := $(sort $(wildcard labs/*.ipynb))

.PHONY: start test static cluster-and-browser soak book record bench lock
ifeq ($(MAKELEVEL),0)
.NOTPARALLEL:
endif

start: $(FOR_LEARNERS)
	$(BIN)/dropless start

# What needs no cluster is done while that starts, and never beside a measurement. Lab 14 comes last,
# because its 200 pods are slow to go.
test: $(INSTALLED)
	$(MAKE) --jobs=3 cluster-and-browser book static
	$(BIN)/python tests/harness/schedule.py --durations=10 \
		tests/cluster tests/browser/test_jupyterlab.py $(filter-out labs/14-%,$(NOTEBOOKS)) $(filter labs/14-%,$(NOTEBOOKS))

static: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/pytest --quiet tests/unit

# In this order, since both `up` and the browser's tests can need apt.
cluster-and-browser: $(INSTALLED)
	$(BIN)/dropless up
	$(BIN)/pytest --quiet tests/browser --ignore=tests/browser/test_jupyterlab.py

# Everything three times, or some: make soak SOAK="--passes 5 labs/". It resumes; remove .soak.jsonl to start again.
soak: $(INSTALLED)
	$(BIN)/dropless up
	$(BIN)/python bench/soak.py $(SOAK)

book: $(FOR_LEARNERS)
	$(BIN)/dropless book --build

# All labs, or some: make record LABS=07
record: $(INSTALLED)
	$(BIN)/dropless up
	$(BIN)/dropless record $(LABS)
	$(BIN)/python -m dropless.book.cover

# A missed target fails the run, but only after every figure is out. BENCH=--recorded runs no lab.
bench: $(INSTALLED)
	$(BIN)/dropless up
	missed=0; for script in up.py "labs.py $(BENCH)" timeline.py explain.py classroom.py; do \
		$(BIN)/python bench/$$script || missed=1; done; exit $$missed

# After a change to the dependencies in pyproject.toml. LOCK=--upgrade takes the latest releases.
lock: $(CREATED)
	UV_EXTRA_INDEX_URL= $(UV_PIP) compile --universal --python-version $(VERSION) --extra test \
		--no-header --no-annotate $(LOCK) pyproject.toml --output-file requirements.txt

$(FOR_LEARNERS): requirements.txt pyproject.toml $(CREATED)
	@echo "Installing the course's libraries in .venv"
	@$(UV_PIP) install --constraints requirements.txt --editable .
	@touch $@

# The tools of the tests too.
$(INSTALLED): $(FOR_LEARNERS)
	$(UV_PIP) install --requirements requirements.txt
	@touch $@

# Replaces a .venv that an older Python made. Your work is in workspace/, and stays.
$(CREATED):
	@if [ -x $(BIN)/pip ] && $(BIN)/python $(IS_NEW_ENOUGH) 2>/dev/null; then exit; fi; \
	$(PYTHON) $(IS_NEW_ENOUGH) 2>/dev/null || { \
		echo "Dropless needs Python $(VERSION) or newer, and '$(PYTHON)' is older or missing." >&2; \
		echo "Install it, for example with 'uv python install $(VERSION)'." >&2; \
		echo "If it has another name, give that: make $(MAKECMDGOALS) PYTHON=/path/to/python" >&2; exit 1; }; \
	$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { \
		echo "'$(PYTHON)' cannot make a virtual environment." >&2; \
		echo "On Debian or Ubuntu: sudo apt-get install python$(VERSION)-venv" >&2; exit 1; }; \
	echo "Making a new .venv with $$($(PYTHON) --version)"; \
	$(PYTHON) -m venv --clear .venv
	@touch $@
