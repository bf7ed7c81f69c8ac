name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # A program starts only on the C library that it was built with, or a later one. Gradescope has this one.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: macos-15-intel, name: macos-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          # With the C runtime linked in, the program needs no DLL beside it.
          - { os: windows-latest, name: windows-x86_64, ending: .exe, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo test --locked
      - run: cargo build --locked --release
      - run: .ci/pack target/release/futoshiki${{ matrix.ending }} futoshiki-${{ matrix.name }}
      - uses: actions/upload-artifact@v7
        with:
          name: futoshiki-${{ matrix.name }}
          path: "*.tar.gz"

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: web/build futoshiki-web && tar -czf futoshiki-web.tar.gz futoshiki-web
      - uses: actions/upload-artifact@v7
        with:
          name: futoshiki-web
          path: futoshiki-web.tar.gz
      - uses: actions/upload-pages-artifact@v5
        with:
          path: futoshiki-web

  publish:
    if: github.ref_type == 'tag'
    needs: [build, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: futoshiki-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    if: github.ref_type == 'tag'
    needs: [build, web]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
