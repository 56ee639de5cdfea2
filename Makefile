PYTHON ?= python3
BIN := .venv/bin
# A copy without git's history lacks these commits, and the tests in tests/release then skip.
RELEASES = $(shell for commit in $$(cat tests/release/releases.txt); do \
	git cat-file -e $$commit 2>/dev/null && echo $$commit; done)

.PHONY: run cluster test quick lint releases

# Flags go in ARGS: make run ARGS="--lan"
run: .venv/has-server
	$(BIN)/twistd -n --pidfile= gamelobby $(ARGS)

cluster: .venv/has-cluster
	PATH="$(CURDIR)/$(BIN):$$PATH" bash docs/examples/cluster.sh $(ARGS)

test: .venv/has-test node_modules/installed releases .envs/lowest/installed
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

# The tests that start no other process.
quick: .venv/has-test
	$(BIN)/pytest -n auto --dist worksteal tests/match tests/lobby tests/net $(ARGS)

lint: .venv/has-lint node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 --exclude 'bots/sandbox/[a-z]'
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings --no-errors-on-unmatched
	npx tsc

releases: $(RELEASES:%=.envs/%/installed)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("gamelobby needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-server: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[chess]'
	@touch $@

.venv/has-%: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@ .venv/has-server

node_modules/installed: package.json
	npm install --silent --no-audit --no-fund --no-package-lock
	@touch $@

.envs/%/installed:
	rm -rf $(@D)
	$(PYTHON) -m venv $(@D)
	git archive --prefix=source/ $* | tar -x -C $(@D)
	$(@D)/bin/pip install --quiet --no-compile './$(@D)/source[cluster,tls]'
	@touch $@

# Each "name>=1.2" of setup.cfg becomes "name==1.2".
.envs/lowest/installed: setup.cfg
	rm -rf $(@D)
	$(PYTHON) -m venv $(@D)
	sed -nE 's/^ +([a-z0-9_-]+)(\[.*\])?>=/\1==/p' setup.cfg >$(@D)/constraints.txt
	$(@D)/bin/pip install --quiet --no-compile --constraint $(@D)/constraints.txt \
		--editable '.[chess,cluster,openspiel,pettingzoo,tls,test]'
	@touch $@
