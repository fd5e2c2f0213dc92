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
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - name: Install Maven 3.10
        # The runner's own, older Maven fetches it.
        run: |
          cd "$RUNNER_TEMP"
          mvn --batch-mode --quiet dependency:unpack -DoutputDirectory=. \
            -Dartifact=org.apache.maven:apache-maven:3.10.3:tar.gz:bin
          echo "$RUNNER_TEMP/apache-maven-3.10.3/bin" >>"$GITHUB_PATH"
      - name: Install Linux packages
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends mosquitto fontconfig fonts-dejavu-core \
            libpango-1.0-0 libpangoft2-1.0-0 libva2 libva-drm2 libdrm2
      - name: Test
        run: mvn --batch-mode --no-transfer-progress verify
      - name: Build the application
        run: mvn --batch-mode --no-transfer-progress -Dquick -Dapp verify
      - name: Run the launcher
        if: runner.os != 'Windows'
        run: ./mien doctor
      - name: Run the launcher in PowerShell
        if: runner.os == 'Windows'
        shell: pwsh
        run: .\mien doctor
      - uses: actions/upload-artifact@v6
        with:
          name: mien-${{ matrix.os }}
          path: |
            target/app/*.tar.gz
            target/app/*.deb
          if-no-files-found: error
