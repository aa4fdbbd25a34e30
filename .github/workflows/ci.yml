name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            steps: ""
          # The other steps check nothing that depends on the system.
          - os: ubuntu-24.04-arm
            steps: clippy test package
          - os: macos-latest
            steps: clippy test package
          - os: windows-latest
            steps: clippy test package
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      CARGO_INCREMENTAL: "0"
      CARGO_TERM_COLOR: always
    steps:
      - uses: actions/checkout@v6
      # Pinned, so that a new release's lints do not fail a change that has nothing to do with them.
      - run: rustup toolchain install 1.95 --profile minimal
      - run: rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes tmux pgbouncer qemu-user
      - run: cargo xtask ci ${{ matrix.steps }}
