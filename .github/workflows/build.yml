name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - name: Install what JavaFX and jpackage need
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgtk-3-0 fonts-dejavu-core fakeroot rpm
      - name: Test
        run: ./mvnw -B --no-transfer-progress verify
      - name: Build and start through the Windows launchers
        if: runner.os == 'Windows'
        shell: cmd
        run: consult.cmd --version
      - name: Package
        run: packaging/build
      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ runner.os }}
          path: target/installers/*
          if-no-files-found: error
