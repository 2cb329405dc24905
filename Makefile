PYTHON ?= python3
BIN := .venv/bin
# One worker more than there are cores, because many tests wait for a timeout or an animation frame.
WORKERS ?= $(shell $(PYTHON) -c "import os; print(min(os.cpu_count() + 1, 4))")
PYTEST = $(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal
INSTALL ?= $(BIN)/pip install --disable-pip-version-check
NODE_MODULES := clients/web/node_modules/.package-lock.json

.PHONY: play web page lint-page test test-python test-page test-platforms test-merge test-generic test-bounds lint stubs benchmarks peers stress cost judgement scaling

play: .venv/installed
	@$(BIN)/funjai play

web: .venv/installed
	@$(BIN)/funjai web $(ARGS)

test: .venv/installed-dev test-merge
	$(PYTEST)

test-python: .venv/installed-dev
	$(PYTEST) --ignore tests/web

test-page: .venv/installed-dev test-merge
	$(PYTEST) tests/web

# Slow, and so not part of `make test`: Firefox, and `--share` between two network namespaces (as root).
# Playwright 1.66 sends a command that Firefox ESR lacks, so an earlier release drives it.
FIREFOX_PLAYWRIGHT ?= .venv/playwright-1.60
test-platforms: .venv/installed-dev | $(FIREFOX_PLAYWRIGHT)
	PYTHONPATH=$(FIREFOX_PLAYWRIGHT) $(BIN)/pytest tests/web/check_firefox.py tests/web/check_share.py $(ARGS)

$(FIREFOX_PLAYWRIGHT): | $(BIN)/pip
	$(INSTALL) --quiet --target $@ playwright==1.60.0

# npm also brings axe-core. Without it or Chromium, tests/web says what it skips.
test-merge: $(if $(shell command -v npm),$(NODE_MODULES))
	$(if $(shell command -v npm),npm --prefix clients/web test --silent)

# Compiled for a processor without AVX2, which takes other SIMD paths and must give the same searches.
test-generic: .venv/installed-dev
	NUMBA_CPU_NAME=generic $(BIN)/pytest --quiet tests/network tests/search/test_nodes.py \
		tests/pins/test_search_pins.py::test_the_bench_signatures_are_pinned

test-bounds: .venv/installed-dev
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest --quiet tests/engine tests/search

# The page's benchmarks need Playwright, so they run only where the development extras are installed.
benchmarks: .venv/installed-benchmarks
	$(BIN)/pytest benchmarks -m "not (peers or stress or judgement or scaling)" --ignore benchmarks/test_peers.py \
		$(if $(wildcard .venv/installed-dev),,--ignore benchmarks/test_page.py) $(ARGS)

cost: .venv/installed-dev
	$(BIN)/python benchmarks/throughput.py $(ARGS)

peers stress judgement scaling: .venv/installed-dev
	$(BIN)/pytest benchmarks -m $@ --capture=no $(ARGS)

# mypy does not follow the editable install, so it is shown the checkout under the package's name.
lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@mkdir -p .venv/mypy && ln -sfn "$(CURDIR)" .venv/mypy/funjai
	MYPYPATH=.venv/mypy $(BIN)/mypy $(addprefix -p funjai.,adapters cli clients coach engine i18n lab locales network search server system wire)
	$(BIN)/lint-imports --no-cache

stubs: .venv/installed-dev
	@rm -rf .venv/stubs && mkdir .venv/stubs
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python -m grpc_tools.protoc -Ifunjai/proto=proto \
		--python_out=.venv/stubs --grpc_python_out=.venv/stubs \
		--mypy_out=quiet:.venv/stubs --mypy_grpc_out=quiet:.venv/stubs funjai/proto/funjai.proto
	cp .venv/stubs/funjai/proto/* proto/

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv ..."
	@$(INSTALL) --quiet --editable .
	@touch $@

.venv/installed-benchmarks: pyproject.toml | $(BIN)/pip
	$(INSTALL) --quiet --editable '.[benchmarks]'
	@touch $@ .venv/installed

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) --quiet --editable '.[dev]'
	@touch $@ .venv/installed .venv/installed-benchmarks

page: $(NODE_MODULES)
	npm --prefix clients/web run --silent build

lint-page: $(NODE_MODULES)
	npm --prefix clients/web run --silent lint

$(NODE_MODULES): clients/web/package-lock.json
	npm --prefix clients/web ci --no-audit --no-fund
