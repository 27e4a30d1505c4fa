name: awaitlens
description: Lints C++20 coroutines, and shows what a pull request does to their frames
inputs:
  build:
    description: The folder that has compile_commands.json
    default: build
  arguments:
    description: More arguments for `awaitlens lint`, one on each line
  fail-on-growth:
    description: On a pull request, fail when a frame grows by more than this size
  upload-sarif:
    description: Whether to send the findings to code scanning, or else annotate the job
    default: "true"
  release:
    description: The tag of the release to take (default is the one after the @)
  archive:
    description: The path of an archive to take in place of a release
  sha256:
    description: The archive's checksum (default is that in the .sha256 file beside it)
runs:
  using: composite
  # Inputs reach the scripts only as variables, so they stay text.
  steps:
    - name: Install
      shell: bash
      env:
        ARCHIVE: ${{ inputs.archive }}
        SHA256: ${{ inputs.sha256 }}
        RELEASE: ${{ inputs.release || github.action_ref }}
        GH_REPO: ${{ github.action_repository || github.repository }}
        GH_TOKEN: ${{ github.token }}
      run: |
        folder=$(mktemp -d "$RUNNER_TEMP/awaitlens.XXXXXX")
        if [[ -z $ARCHIVE ]]; then
          gh release download --dir "$folder" --pattern "*-linux-$(uname -m).tar.xz*" -- "$RELEASE"
          ARCHIVE=$(echo "$folder"/*.tar.xz)
        fi
        [[ -n $SHA256 ]] || read -r SHA256 _ <"$ARCHIVE.sha256"
        if [[ $(sha256sum <"$ARCHIVE") != "${SHA256,,}  -" ]]; then
          echo "The archive does not have the expected checksum." >&2
          exit 2
        fi
        tar --extract --xz --strip-components=1 --directory "$folder" <"$ARCHIVE"
        echo "$folder/bin" >>"$GITHUB_PATH"
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/awaitlens-cache
        key: awaitlens-${{ github.job }}-${{ github.sha }}
        restore-keys: awaitlens-${{ github.job }}-
    - name: Lint
      id: lint
      shell: bash
      env:
        BUILD: ${{ inputs.build }}
        ARGUMENTS: ${{ inputs.arguments }}
        UPLOAD: ${{ inputs.upload-sarif }}
      run: |
        mapfile -t more < <(grep . <<<"$ARGUMENTS")
        output=(--format=github)
        [[ $UPLOAD != true ]] || output=(--format=sarif -o "$RUNNER_TEMP/awaitlens.sarif")
        awaitlens lint -p "$BUILD" --cache-dir "$RUNNER_TEMP/awaitlens-cache" "${output[@]}" "${more[@]}"
    - if: ${{ !cancelled() && steps.lint.outcome != 'skipped' && inputs.upload-sarif == 'true' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ runner.temp }}/awaitlens.sarif
    - name: Compare frames
      if: ${{ !cancelled() && steps.lint.outcome != 'skipped' && github.event_name == 'pull_request' }}
      shell: bash
      env:
        BUILD: ${{ inputs.build }}
        GROWTH: ${{ inputs.fail-on-growth }}
      run: |
        # The checkout is a merge commit, whose first parent is the base branch.
        git cat-file -e HEAD^ 2>/dev/null || git fetch --quiet --depth=2 origin "$GITHUB_SHA"
        awaitlens diff -p "$BUILD" --cache-dir "$RUNNER_TEMP/awaitlens-cache" --since HEAD^ \
          --format=markdown ${GROWTH:+"--fail-on-growth=$GROWTH"} >>"$GITHUB_STEP_SUMMARY"
