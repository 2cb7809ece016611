# Each target sets up what it needs in .venv, at the versions in requirements.txt.

PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.txt

.PHONY: desk demo audit test bench lint docs pin

desk: .venv/has-auditor
	@$(BIN)/auditor demo --serve

demo: .venv/has-auditor
	@$(BIN)/auditor demo

# make audit URL='https://...' [ARGS='--output report.html']
# Findings and an incomplete audit are reports too, so only exit code 2 is a failure.
audit: .venv/has-auditor
	$(if $(value URL),,$(error Name the thread, as in: make audit URL='https://...'))
	@$(BIN)/auditor audit "$$URL" $(ARGS) || case $$? in 1|3) ;; *) exit 2 ;; esac

test: .venv/has-tools
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 $(ARGS)

# make bench [ARGS='first --runs 1']
bench: .venv/has-tools
	$(BIN)/python -m benchmarks.audit $(ARGS)

lint: .venv/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/has-auditor
	mkdir -p docs/rules
	books=$$($(BIN)/python -c "from auditor.reporting.rulebooks import rulebooks; print(*rulebooks())") && \
		for book in $$books; do $(BIN)/auditor rules $$book --format markdown >docs/rules/$$book.md || exit; done

# Run this after changing a dependency in pyproject.toml. ARGS=--upgrade moves every pin.
pin: .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-annotate \
		--custom-compile-command "make pin" --output-file requirements.txt $(ARGS) pyproject.toml

.venv/pyvenv.cfg:
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Python 3.11 or newer is needed. Name one, as in: make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv || { rm -f $@; exit 1; }

.venv/has-auditor: pyproject.toml requirements.txt | .venv/pyvenv.cfg
	$(INSTALL) --editable .
	@touch $@

.venv/has-tools: pyproject.toml requirements.txt | .venv/pyvenv.cfg
	$(INSTALL) --editable ".[dev]"
	@touch $@ .venv/has-auditor
