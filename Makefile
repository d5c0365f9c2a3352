PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
# Stages call `python` from PATH, because a queued experiment's workspace has no .venv.
export PATH := $(BIN):$(PATH)
PIP := "$(BIN)/python" -m pip --quiet

.PHONY: repro test lint install lock

repro: install
	"$(BIN)/dvc" repro

test: install
	"$(BIN)/pytest"

lint: install
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"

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
	$(PIP) install --editable ".[dev]"
	$(PIP) install --no-deps sockeye==3.1.34
	$(PIP) list --format=freeze --exclude-editable --exclude pip | grep -vE '^(nvidia-|cuda-|triton)' | sed 's/+.*//' > requirements.lock
