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
      matrix:
        # The oldest Ubuntu on offer, so that the binary runs on older C libraries too.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: rustup default 1.95
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist/*.tar.gz

  draft:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
