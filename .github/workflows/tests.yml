name: Tests

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 1 * *" # monthly, to catch what new releases of the libraries break

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
        resolution: [highest]
        include:
          - { os: ubuntu-latest, python: "3.11", resolution: lowest-direct }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      UV_RESOLUTION: ${{ matrix.resolution }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: python run.py test
      - name: Lint
        if: runner.os == 'Linux' && matrix.python == '3.11' && matrix.resolution == 'highest'
        run: |
          source .venv/bin/activate
          ruff check . && ruff format --check . && mypy && lint-imports
          npx --yes oxlint@1 --deny-warnings
