name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12's C library is older than the runner's, so the program runs on more systems.
          - { os: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { os: ubuntu-24.04-arm, container: "rust:1.95-bookworm" }
          - { os: windows-2025 }
          - { os: windows-11-arm }
          - { os: macos-15-intel }
          - { os: macos-15 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal
      - run: rustup default 1.95
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.os }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
          if-no-files-found: error

  dry-run:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal
      - run: rustup default 1.95
      - run: cargo xtask publish

  draft:
    if: github.ref_type == 'tag'
    needs: [archive, dry-run]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: archive-*
          merge-multiple: true
      - run: sha256sum vorchess-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" vorchess-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    needs: draft
    permissions:
      contents: read
      pages: write
      id-token: write
    uses: ./.github/workflows/pages.yml
