PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
# Stages call `python` from PATH, because a queued experiment's workspace has no .venv.
export PATH := $(BIN):$(PATH)
PIP := "$(BIN)/python" -m pip --quiet

.PHONY: repro experiments gate test test-fast test-installed lint reference install lock

repro: install
	"$(BIN)/dvc" repro

# make experiments [ONLY="writer translator-1.1"] [DATASET=mine] [SCALE=cpu] [SEED=2]
# The shell reads the values from the environment, so that they stay text.
experiments: install
	set -f; "$(BIN)/python" -m joblingua.experiments.grid \
		$${DATASET:+"--dataset=$$DATASET"} $${SCALE:+"--scale=$$SCALE"} $${SEED:+"--seed=$$SEED"} -- $$ONLY

# make gate [BASE=main], after `make repro`
gate: install
	"$(BIN)/dvc" metrics diff --md -- "$${BASE:-HEAD}"
	@echo
	"$(BIN)/python" -m joblingua.experiments.gate -- "$${BASE:-HEAD}"

test: install
	"$(BIN)/pytest"

test-fast: install
	"$(BIN)/pytest" -q -m "not slow and not installed" --ignore-glob="*/engines/*" --ignore-glob="*/training/*" \
		tests/api tests/cli tests/files tests/statistics tests/text tests/translator/guards tests/vacancy tests/writer

# make test-installed [FROM=git]: install into a new environment, then `joblingua init` and `dvc repro` there.
test-installed: install
	"$(BIN)/pytest" -m installed -k "from_$${FROM:-wheel}" tests/pipeline/test_installed.py

lint: install
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

reference: install
	"$(BIN)/python" -m joblingua.cli.reference > docs/reference.md

install: .venv/installed

# torch comes with its own dependencies, which differ by platform and bring CUDA on Linux. The rest is not resolved,
# since Sockeye's pins cannot be met.
.venv/installed: requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) install --constraint requirements.lock torch
	$(PIP) install --no-deps --requirement requirements.lock
	$(PIP) install --no-deps --editable .
	touch $@

# Resolve pyproject.toml anew, keeping the locked torch.
lock:
	$(PYTHON) -m venv --clear .venv
	$(PIP) install --constraint requirements.lock torch
	$(PIP) install --editable ".[dev,ray]"
	$(PIP) install --no-deps sockeye==3.1.34
	$(PIP) list --format=freeze --exclude-editable --exclude pip | grep -vE '^(nvidia-|cuda-|triton)' | sed 's/+.*//' > requirements.lock
