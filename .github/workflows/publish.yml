# An upload cannot be undone, so it waits until somebody publishes the drafted release.
# Needs the secrets CARGO_REGISTRY_TOKEN and NPM_TOKEN.
name: Publish

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  crates:
    runs-on: ubuntu-latest
    # Each new crate after the fifth waits ten minutes.
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal
      - run: rustup default 1.95
      - run: cargo xtask publish crates --for-real
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}

  npm:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal
      - run: rustup default 1.95
      - run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          cargo xtask publish npm --for-real
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
