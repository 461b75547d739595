# A tag such as v1.2.3 drafts a release. Run by hand, this only builds and checks the files.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        # An app runs on the system that built it and on later ones, so these are not the latest.
        os: [windows-2022, macos-15, macos-15-intel, ubuntu-22.04]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - name: Keep line endings, so that every app carries the same bridges
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install ".[app,app-test]"
      - run: python -I app/build.py
      - name: Check the download
        run: python -m pytest -q --confcutdir tests/app tests/app -k "$CHOSEN"
        env:
          # Windows has no way to send Ctrl-C to one process alone.
          CHOSEN: ${{ runner.os == 'Windows' && 'not ctrl_c' || '' }}
      - uses: actions/upload-artifact@v4
        with:
          name: app-${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

  wheel-and-bridges:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      - run: python -m pip install dist/*.whl
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$(holotable --version)" = "Holotable ${GITHUB_REF_NAME#v}"
      - run: holotable bridge foundry --out dist/holotable-foundry.zip
      - run: holotable bridge roll20 --out dist/holotable-roll20.zip
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-and-bridges
          path: dist/*
          if-no-files-found: error

  release:
    if: github.event_name == 'push'
    needs: [app, wheel-and-bridges]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: sha256sum -- * | tee ../SHA256SUMS.txt
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* SHA256SUMS.txt --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
