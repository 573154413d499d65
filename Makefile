PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

# PROGRAM:DEBIAN-PACKAGE
TEST_NEEDS = Xvfb:xvfb xauth:xauth setxkbmap:x11-xkb-utils mandoc:mandoc tmux:tmux \
	openbox:openbox twm:twm i3:i3-wm Xtigervnc:tigervnc-standalone-server \
	ssh:openssh-client sshd:openssh-server desktop-file-validate:desktop-file-utils

.PHONY: run test lint clean

run: $(VENV)/.game
	@$(BIN)/xdemineur $(ARGS)

test: $(VENV)/.tools
	@scripts/need $(TEST_NEEDS)
	$(BIN)/pytest -q -n 3 $(ARGS)

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf .venv* dist .hypothesis .*_cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || scripts/need :python3-venv
	$(PYTHON) -m venv $(VENV)

$(VENV)/.game: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/.tools: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e '.[dev]'
	@touch $@ $(VENV)/.game
