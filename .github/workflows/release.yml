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
        include:
          # The container is the oldest Ubuntu with WebKitGTK 4.1, so that the .deb needs no newer C library.
          - { os: ubuntu-24.04, container: "ubuntu:22.04" }
          - { os: macos-26 }
          - { os: macos-15-intel }
          - { os: windows-2025 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      HOLDPOINT_TEST_BUILD: release
      DEBIAN_FRONTEND: noninteractive
    steps:
      - name: Give the container what the other runners have
        if: matrix.container
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates curl git make libfaketime
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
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
          apt-get install -y xvfb xauth ./target/package/*.deb
          xvfb-run node packaging/smoke.js /usr/bin/holdpoint --window
      - name: Smoke-test the .pkg
        if: runner.os == 'macOS'
        run: |
          sudo installer -pkg target/package/*.pkg -target /
          codesign --verify --deep --strict /Applications/Holdpoint.app
          node packaging/smoke.js "$(command -v holdpoint)" --window
      - name: Smoke-test the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process -Wait (Get-Item target/package/*-setup.exe).FullName /S
          $env:Path += ';' + [Environment]::GetEnvironmentVariable('Path', 'User')
          node packaging/smoke.js (Get-Command holdpoint).Source --window

      - uses: actions/upload-artifact@v7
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
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
