name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # As root on Debian, `npm test` installs the browsers and the fonts that its tests were written for.
    container:
      image: rust:1.95.0-bookworm
      # Chromium runs out of a container's usual 64 MB of shared memory.
      options: --shm-size 2g
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/set-up
        with:
          node: '20.19'
      # Firefox refuses to start as root in a home folder that belongs to another user.
      - run: chown root "$HOME"
      - run: apt-get update && apt-get install --yes python3-venv
      - run: bash .ci/run

  # The README's promise: the oldest Node and Rust that it names are enough, on every system.
  oldest:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/set-up
        with:
          node: '20.19'
          rust: '1.90.0'
      - run: npm run build
      - run: node bin/rbm-lab.js train --hidden 8 --updates 20 --out model.safetensors
