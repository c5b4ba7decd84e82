name: Set up
description: Installs Node and Rust, and restores what earlier runs compiled. The build does the rest, as for any user.

inputs:
  node:
    description: The version of Node
    default: '24'
  rust:
    description: The version of Rust
    default: '1.95.0'

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: ${{ inputs.node }}
    - run: rustup toolchain install "$RUST" --profile minimal --no-self-update && rustup default "$RUST"
      shell: bash
      env:
        RUST: ${{ inputs.rust }}
    - uses: actions/cache@v6
      with:
        path: |
          ~/.cache/rbm-lab
          target
        key: ${{ github.job }}-${{ runner.os }}-${{ inputs.rust }}-${{ hashFiles('Cargo.lock', 'tools/bindgen/**', 'scripts/tools.ts') }}
        restore-keys: ${{ github.job }}-${{ runner.os }}-${{ inputs.rust }}-
