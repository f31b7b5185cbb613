name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          # The upgrade test builds an earlier release from the history.
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      # For Hugo, against which the importer is checked.
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
        env:
          # The runner's image has Chrome, and Ubuntu's own Chromium is a snap.
          CHROMIUM: /usr/bin/google-chrome
