# Builds and tests the wheels, and runs .ci/run. It publishes nothing: the wheels are kept only as
# the run's artifacts. The list of Pythons and the wheels' tests are in pyproject.toml.
name: build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install cibuildwheel
        shell: bash
        run: python tools/requirements.py workflow | xargs python -m pip install
      - run: python -m cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v7
        with:
          name: wheels-${{ matrix.runner }}
          path: dist/*.whl

  checks:
    runs-on: ubuntu-24.04
    container:
      image: python:3.11-bookworm  # .ci/run installs Debian's packages, as root
      # Tests need orphans to be reaped, and ThreadSanitizer needs a fixed memory layout.
      options: --init --security-opt seccomp=unconfined
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run
