# Builds the packages of all three systems, and holds an action with each one installed. A tag also drafts a release.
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
  package:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu with WebKitGTK 4.1, so that the .deb needs no newer C library.
        os: [ubuntu-22.04, macos-14, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      HOLDPOINT_TEST_BUILD: release
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95

      - if: runner.os != 'Windows'
        run: make package
      - if: runner.os == 'Windows'
        run: cargo build --locked --release && packaging/bundle

      - name: Fetch Claude Code, and build the scripted API
        run: |
          scripts/pinned-claude "$(sed -n 's/^CLAUDE_VERSIONS :=.* //p' Makefile)"
          cargo build --locked --release --workspace --bin scripted-api

      - name: Smoke-test the tar.gz
        if: runner.os != 'Windows'
        run: |
          tar -xzf target/package/*.tar.gz -C "$RUNNER_TEMP"
          node packaging/smoke.js "$RUNNER_TEMP/holdpoint"
      - name: Smoke-test the .deb
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y xvfb ./target/package/*.deb
          xvfb-run node packaging/smoke.js /usr/bin/holdpoint --window
      - name: Smoke-test the .dmg
        if: runner.os == 'macOS'
        run: |
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/image" target/package/*.dmg
          cp -R "$RUNNER_TEMP/image/Holdpoint.app" /Applications
          node packaging/smoke.js /Applications/Holdpoint.app/Contents/MacOS/holdpoint --window
      - name: Smoke-test the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process -Wait (Get-Item target/package/*-setup.exe).FullName /S
          node packaging/smoke.js "$env:LOCALAPPDATA/Holdpoint/holdpoint.exe" --window

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/package/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
