PYTHON ?= python3
BIN := .venv/bin
DATABASE_URL ?= postgres://127.0.0.1/postgres
CELERY_BROKER_URL ?= redis://127.0.0.1:6379/9
CATALOGUE := fabeval/locale/zh_Hans/LC_MESSAGES/django

.PHONY: wheelhouse install demo test test-services lint bench messages

install: .venv/installed

.venv/runnable: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	$(BIN)/python -m compileall -q audit cases agents runs fabeval
	touch $@

.venv/installed: .venv/runnable requirements-dev.txt
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	touch $@

demo: .venv/runnable
	$(BIN)/fabeval demo

test: install
	env -u DATABASE_URL -u CELERY_BROKER_URL $(BIN)/pytest -q --numprocesses auto

test-services: install
	DATABASE_URL=$(DATABASE_URL) CELERY_BROKER_URL=$(CELERY_BROKER_URL) $(BIN)/pytest -q --numprocesses auto

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

messages: install
	$(BIN)/fabeval makemessages
	@# Stored findings and signatures still hold sentences that the source has dropped.
	msgattrib --clear-obsolete $(CATALOGUE).po | msgfmt --check-format --statistics --output-file $(CATALOGUE).mo -

bench: install
	$(BIN)/python -m tests.benchmarks.verdicts
	$(BIN)/python -m tests.benchmarks.speed $(if $(PEER),--peer $(PEER))

wheelhouse:
	rm -rf wheelhouse
	$(PYTHON) -m pip wheel --constraint requirements-dev.txt --wheel-dir wheelhouse ".[team,ldap,oidc,secsgem]"
