# On a tag: the command and the wheel for each platform, the sdist and the page, as a draft release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, platform: linux-x86_64 }
          - { os: ubuntu-24.04-arm, platform: linux-aarch64 }
          - { os: macos-latest, platform: macos-aarch64 }
          - { os: windows-latest, platform: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - name: Build the command, and try it
        env:
          PLATFORM: ${{ matrix.platform }}
        run: |
          cargo +stable install --locked --path . --root staged
          test "$(staged/bin/sudoku-chain enumerate --empty --size 4 | wc -l)" -eq 288
          mkdir dist
          cp README.md CHANGELOG.md LICENSE-* staged/bin
          tar -czf "dist/sudoku-chain-$GITHUB_REF_NAME-$PLATFORM.tar.gz" -C staged/bin .
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path bindings/python/Cargo.toml --out dist
          manylinux: auto
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          python -c 'import sudoku_chain as sc; assert len(list(sc.enumerate("." * 16))) == 288'
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: dist

  portable:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup update --no-self-update stable
      - run: pipx run maturin sdist --manifest-path bindings/python/Cargo.toml --out dist
      - name: Build the page and the JavaScript package
        working-directory: bindings/web
        run: |
          npm ci
          npm pack --pack-destination ../../dist
          tar -czf "../../dist/sudoku-chain-$GITHUB_REF_NAME-page.tar.gz" -C dist .
      - uses: actions/upload-artifact@v6
        with:
          name: portable
          path: dist

  draft:
    needs: [native, portable]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md dist/*
        env:
          GH_TOKEN: ${{ github.token }}
