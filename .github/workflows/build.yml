name: Build and test

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle runs only where the C library is at least as new as the one that it was built with.
          - system: ubuntu-22.04
            programs: dist/skyline-desktop
          - system: windows-latest
            programs: dist/skyline-desktop
          - system: macos-latest
            programs: dist/Skyline Desktop.app/Contents/MacOS
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Build the bundle
        run: python start.py package
      - name: Run the tests
        run: python start.py test
      - name: Try the bundle
        run: python start.py test tests/packaging/test_programs.py
        env:
          SKYLINE_PROGRAMS: ${{ github.workspace }}/${{ matrix.programs }}
      - uses: actions/upload-artifact@v4
        with:
          name: skyline-desktop-${{ runner.os }}
          path: dist/skyline-desktop-*
          if-no-files-found: error
          compression-level: 0
