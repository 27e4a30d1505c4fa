name: Release
on:
  push:
    tags: ["v*"]
permissions: {contents: read}
jobs:
  build:
    runs-on: ubuntu-latest
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/setup build
      - run: scripts/build
      - run: cpack --config build/CPackConfig.cmake -B build
      - run: scripts/package
      - run: mkdir release && cp build/*.deb build/*.tar.xz* release
      - uses: actions/upload-artifact@v4
        with: {name: release, path: release}
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions: {contents: write}
    steps:
      - uses: actions/download-artifact@v4
        with: {name: release, path: release}
      - env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: gh release create --verify-tag --generate-notes -- "$GITHUB_REF_NAME" release/*
