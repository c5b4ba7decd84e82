# Publishes the offline file and the tarball, so that using rbm-lab needs no Rust.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  release:
    needs: tests
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - name: Check that the tag names the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node --print 'require("./package.json").version')"
      # Packing builds first.
      - run: npm pack
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/rbm-lab.html rbm-lab-*.tgz
        env:
          GH_TOKEN: ${{ github.token }}
