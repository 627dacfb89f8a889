PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

.PHONY: demo test test-slow test-erp test-sdk lint bench graphs weights proto sdks docs install postgres chromium prometheus gcc

demo: install postgres
	$(BIN)/shelfcast demo --exit

test: install postgres
	$(PYTEST)

test-slow: install postgres chromium prometheus
	$(PYTEST) -m slow

test-erp: install postgres chromium
	$(BIN)/python -m tests.erp.odoo.install
	$(BIN)/python -m tests.erp.tryton.install
	$(PYTEST) -m erp

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/buf lint
	$(BIN)/hadolint Dockerfile

# Options go in ARGS: make bench ARGS=--help
bench: install postgres
	$(BIN)/python -m benchmarks.speed $(ARGS)

# Needed after any change to the network.
graphs: install
	$(BIN)/python -m shelfcast.forecasting.runtime.export

# Needed after any change to the features or the network. It takes about 15 minutes.
weights: graphs
	$(BIN)/python -m shelfcast.forecasting.practice.pretraining tcn day
	$(BIN)/python -m shelfcast.forecasting.practice.pretraining tcn week

proto: install
	$(BIN)/python clients/tools/generate.py buf.gen.python.yaml

docs: install
	$(BIN)/python -m shelfcast.cli.reference > docs/settings.md

sdks: install build/sdk/installed
	$(BIN)/python clients/tools/generate.py buf.gen.python.yaml buf.gen.yaml

test-sdk: install postgres build/sdk/installed
	$(BIN)/pytest -m sdk

build/sdk/installed: clients/tools/install.sh clients/typescript/package-lock.json
	clients/tools/install.sh
	touch $@

install: .venv/installed

.venv/installed: pyproject.toml hatch_build.py | gcc
	test -x $(BIN)/$(notdir $(PYTHON)) || $(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --editable '.[dev]'
	touch $@

postgres:
	@ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || command -v initdb >/dev/null \
		|| { $(SUDO) apt-get update && $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y postgresql; } \
		|| { echo "Install PostgreSQL's server, and put initdb on PATH: apt-get install postgresql" >&2; exit 2; }

gcc: HEADERS := libc6-dev
chromium prometheus gcc:
	@command -v $@ >/dev/null || { $(SUDO) apt-get update \
		&& $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $@ $(HEADERS); }
