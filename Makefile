# Every target makes the virtual environment and builds the package when it needs to.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
LOWEST := build/lowest
COMPILED := $(shell find src -name '*.pyx' -o -name '*.pxd' -o -name '*.h')
STUBBED := $(subst /,.,$(patsubst src/%.pyi,%,$(shell find src -name '*.pyi')))
# One more than the cores, since many tests wait for a time limit or for a program.
TEST_PROCESSES ?= $(shell $(PYTHON) -c 'import os; print(os.cpu_count() + 1)')
# Modules are compiled to bytecode on first use, and not again in each process that a test starts.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-arm test-windows test-free-threaded lint bench figures targets against
.PHONY: sanitize race fuzz soak wheels lint-workflow test-lowest test-frozen messages dist clean

run: $(VENV)/built
	$(BIN)/fastboard show examples/sample.in
	$(BIN)/fastboard generate --size 4096 --solvable --seed 1 | $(BIN)/fastboard solve

# The libraries are installed while the core compiles.
test:
	$(MAKE) --no-print-directory --jobs 2 $(VENV)/compiled $(VENV)/extra-run+test+bench
	$(BIN)/pytest --numprocesses $(TEST_PROCESSES) --dist worksteal $(ARGS)

test-arm test-windows: test-%: $(VENV)/extra-build
	tools/emulated.sh $(BIN)/python $* $(ARGS)

# The tests that use the libraries. An old library may call what a newer one deprecates.
LIBRARY_TESTS := $(addprefix tests/,bench board cli formats generate picture released search study \
	judge/test_check.py judge/test_grade.py test_language.py test_progress.py)
test-lowest: $(LOWEST)/installed
	$(LOWEST)/python/bin/pytest --numprocesses $(TEST_PROCESSES) --dist worksteal \
		-W ignore::DeprecationWarning $(LIBRARY_TESTS) $(ARGS)

test-frozen: $(LOWEST)/installed
	tools/try_frozen.sh $(LOWEST)/python/bin/python

# It is built from a copy, since the checkout's build folder holds another Cython's output.
$(LOWEST)/installed: $(shell find src/fastboard -type f -not -name '*.so' -not -name '*.pyc') \
		pyproject.toml setup.py | $(LOWEST)/python
	$(LOWEST)/python/bin/python tools/requirements.py --lowest build run bench > $(LOWEST)/pins.txt
	$(LOWEST)/python/bin/python -m pip install --quiet --requirement $(LOWEST)/pins.txt \
		hypothesis polib pytest pytest-xdist
	mkdir -p $(LOWEST)/source && rm -rf $(LOWEST)/source/src $(LOWEST)/source/build/lib.*
	tar -c --exclude '*.so' src/fastboard pyproject.toml setup.py README.md LICENSE | \
		tar -x --directory $(LOWEST)/source
	$(LOWEST)/python/bin/python -m pip install --quiet --no-build-isolation --no-deps \
		--force-reinstall $(LOWEST)/source
	touch $@

$(LOWEST)/python:
	micromamba create --quiet --yes --prefix ./$@ --override-channels --channel conda-forge \
		python=3.11 pip

test-free-threaded: build/free-threaded/python
	PYTHON_GIL=0 $(MAKE) test PYTHON=$</bin/python VENV=build/free-threaded/venv

build/free-threaded/python:
	micromamba create --quiet --yes --prefix ./$@ --override-channels --channel conda-forge \
		python=3.14 python-freethreading

lint: $(VENV)/built $(VENV)/extra-lint $(VENV)/extra-bench
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(BIN):$$PATH" cython-lint $(filter-out %.h,$(COMPILED))
	$(BIN)/mypy
	$(BIN)/stubtest --mypy-config-file pyproject.toml --allowlist tools/not_in_stubs.txt $(STUBBED)

messages: $(VENV)/extra-run+test+bench
	$(BIN)/python -c 'import polib, sys; polib.pofile(sys.argv[1]).save_as_mofile(sys.argv[2])' \
		src/fastboard/locale/zh.po src/fastboard/locale/fastboard/LC_MESSAGES/zh.mo

bench: $(VENV)/built $(VENV)/extra-bench $(VENV)/extra-peers
	$(BIN)/python -m benchmarks.peers
	$(BIN)/pytest -q benchmarks/bench_contest.py --benchmark-columns=min,median

figures: $(VENV)/built $(VENV)/extra-bench
	$(BIN)/fastboard bench --size 2048 --boards 4 --repeat 3 --threads 1 --threads 2 \
		--task solve --task route --task cost_map --memory $(ARGS)

targets: $(VENV)/built $(VENV)/extra-bench
	$(BIN)/python -m benchmarks $(ARGS)

against: $(VENV)/built $(VENV)/extra-bench
	$(BIN)/python -m benchmarks $(if $(WHEEL),--wheel '$(WHEEL)',--commit '$(or $(COMMIT),HEAD)') $(ARGS)

sanitize: $(VENV)/built $(VENV)/extra-build $(VENV)/extra-test
	tools/instrumented.sh $(BIN)/python address $(ARGS)

race: $(VENV)/built $(VENV)/extra-build $(VENV)/extra-test
	tools/instrumented.sh $(BIN)/python thread $(ARGS)

fuzz: $(VENV)/built $(VENV)/extra-build $(VENV)/extra-fuzz
	tools/instrumented.sh $(BIN)/python fuzzer $(ARGS)

soak: $(VENV)/built $(VENV)/extra-build
	tools/instrumented.sh $(BIN)/python soak \
		$(SECONDS:%=--seconds %) $(SEED:%=--seed %) $(ROUND:%=--round %)

lint-workflow: $(VENV)/extra-workflow build/actionlint
	build/actionlint/bin/actionlint .github/workflows/*.yml
	for system in linux macos windows; do \
		$(BIN)/cibuildwheel --print-build-identifiers --platform $$system || exit; done

build/actionlint:
	micromamba create --quiet --yes --prefix ./$@ --override-channels --channel conda-forge actionlint

TARGETS ?= linux arm windows macos-arm macos-intel
wheels: $(VENV)/extra-build $(VENV)/extra-dist $(if $(filter-out linux,$(TARGETS)),$(VENV)/extra-cross)
	tools/build_wheels.sh $(BIN)/python $(TARGETS)
	tools/try_wheels.sh $(BIN)/python $(filter-out macos-%,$(TARGETS))

dist:
	$(MAKE) wheels TARGETS=linux
	tools/try_installs.sh $(BIN)/python

clean:
	rm -rf build dist src/*.egg-info $(VENV)
	find src \( -name '*.so' -o -name '*.pyd' \) -delete

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/built: $(VENV)/compiled $(VENV)/extra-run
	touch $@

# An old module must not stand in for a back end that no longer compiles.
$(VENV)/compiled: pyproject.toml setup.py src/fastboard/_core/vectors/back_ends.py $(COMPILED) | $(BIN)/python
	find src -name "*$$($(BIN)/python -c 'import sysconfig as s; print(s.get_config_var("EXT_SUFFIX"))')" -delete
	$(BIN)/python -m pip install --quiet --no-compile --no-deps --editable .
	touch $@

# Installing '.[extra]' would compile the package again, so take only the extra's list.
# Several extras are joined by +.
# Edsger's wheel uses instructions that many processors lack, so it is compiled here.
$(VENV)/extra-%: pyproject.toml | $(BIN)/python
	$(BIN)/python tools/requirements.py $(subst +, ,$*) > $@.txt
	$(BIN)/python -m pip install --quiet --no-compile --no-binary edsger --requirement $@.txt
	touch $@
