# Needs Settings > Pages > Source set to "GitHub Actions", and for a release, the tags v* allowed in
# Settings > Environments > github-pages.
name: Pages

on:
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal
      - run: rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
