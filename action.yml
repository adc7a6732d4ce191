name: sandtable check
description: Tests a suite of wargame scenarios against its bands and its baseline, and writes the job's summary.
inputs:
  suite:
    description: The path of the suite.
    required: true
  junit:
    description: A file to write the result to as JUnit XML.
    default: ""
  command:
    description: The path of a sandtable that is installed already. By default, the action installs its own.
    default: ""

runs:
  using: composite
  steps:
    - id: source
      if: inputs.command == ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action/name-source.sh"
    - id: cache
      if: inputs.command == ''
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/sandtable
        key: sandtable-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - id: install
      if: inputs.command == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        RELEASE: ${{ github.server_url }}/${{ github.action_repository }}/releases/download/${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action/install.sh"
    # Saved at once, so that a failing check does not lose the build.
    - if: steps.install.outcome == 'success'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/sandtable
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - id: check
      shell: bash
      env:
        SUITE: ${{ inputs.suite }}
        JUNIT: ${{ inputs.junit }}
        COMMAND: ${{ inputs.command }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action/check.sh"
