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
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64, ending: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      FOLDER: futoshiki-${{ matrix.name }}
      PROGRAM: target/release/futoshiki${{ matrix.ending }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo test --locked
      - run: cargo build --locked --release
      - name: Pack
        run: |
          mkdir -p "$FOLDER/completions"
          cp -r "$PROGRAM" README.md LICENSE assets/fonts/OFL.txt assets/icon.png docs traces "$FOLDER"
          for shell in bash zsh fish powershell; do
            "$PROGRAM" completions "$shell" > "$FOLDER/completions/futoshiki.$shell"
          done
          tar -czf "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: "*.tar.gz"

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: web/build futoshiki-web && tar -czf futoshiki-web.tar.gz futoshiki-web
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: futoshiki-web.tar.gz

  publish:
    if: github.ref_type == 'tag'
    needs: [build, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
