name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A build runs on its own system's version and later ones, so these are the oldest that Qt supports.
        os: [ubuntu-22.04, windows-2022, macos-14]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
          cache: pip
          cache-dependency-path: requirements.lock
      - name: Install the libraries that Qt needs, which the build takes along
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          python -c "from gui.shell.display_check import DEBIAN_PACKAGES as p; print(p)" |
            xargs sudo apt-get install -y -qq xvfb fonts-dejavu-core
      - name: Test
        run: python -m resources.start test -ra
      - name: Check
        if: runner.os == 'Linux'
        run: python -m resources.start check
      - name: Build
        if: ${{ !cancelled() }}
        run: python -m resources.start package
      - name: Try the build
        if: ${{ !cancelled() }}
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} python -m tests.smoke
      - uses: actions/upload-artifact@v4
        with:
          name: kakushin-${{ runner.os }}
          path: dist/kakushin-*
          if-no-files-found: error
