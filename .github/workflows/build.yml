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

  installer:
    needs: bundle
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: skyline-desktop-Windows
          path: dist
      - name: Build the installer from the Windows bundle
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq nsis
          unzip -q dist/*.zip -d dist
          python3 packaging/installer.py dist/skyline-desktop
      - uses: actions/upload-artifact@v4
        with:
          name: skyline-desktop-installer
          path: dist/*-setup.exe
          if-no-files-found: error
          compression-level: 0

  try-installer:
    needs: installer
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v4
        with:
          name: skyline-desktop-installer
          path: dist
      - run: python start.py test -v -n0 tests/packaging/try_installer.py

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [checks, try-installer]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: skyline-desktop-*
          merge-multiple: true
          path: downloads
      - name: Check that the tag is the app's version
        run: ls "downloads/skyline-desktop-${GITHUB_REF_NAME#v}-windows-setup.exe"
      - name: Attach the downloads to the release
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" downloads/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" downloads/* --verify-tag \
              --title "Skyline Desktop ${GITHUB_REF_NAME#v}" --notes "CHANGELOG.md lists what is new."
          fi
