name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run

  # Learners who install the wheel get the newest libraries. Those draw other pixels, so this job
  # builds afresh, which runs every check, and then tests what it built.
  newest:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.x"
      - run: pip install uv && uv venv && uv pip install --editable ".[site]" --group checks typst
      - run: uv run --no-sync shrinkage build
      - run: uv run --no-sync pytest

  # The oldest libraries that pyproject.toml allows must still run every lesson.
  oldest:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install uv && uv venv && uv pip install --resolution lowest-direct --editable ".[site]"
      - run: uv run --no-sync shrinkage site

  # These draw other pixels too. They have not yet been run.
  other-systems:
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            chromium: C:\Program Files\Google\Chrome\Application\chrome.exe
          - os: macos-latest
            chromium: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      CHROMIUM: ${{ matrix.chromium }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install uv
      - run: uv run --dev shrinkage build
      - run: uv run --dev pytest

  # To publish, set Pages to "GitHub Actions", and the repository variable PUBLISH_SITE to true.
  site:
    if: github.event_name == 'push' && vars.PUBLISH_SITE == 'true'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install uv && uv run --extra site shrinkage site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
