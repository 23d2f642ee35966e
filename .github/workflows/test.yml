# Runs the tests on the stock node image, with the runner's Docker.
# This workflow has been checked against its schema and with actionlint, but it has not been run.
name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - name: Install a browser, which the Arm runners lack
        if: runner.arch == 'ARM64'
        run: sudo snap install chromium
      - run: make test
      - if: failure()
        run: .venv/bin/dropless doctor --report
