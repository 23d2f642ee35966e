# Runs the tests on the stock node image, with the runner's Docker.
# This workflow has been checked with actionlint, but it has not been run.
name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
          cache: pip
      - run: make test
      - if: failure()
        run: .venv/bin/dropless doctor
