name: Submissions
on:
  pull_request:
    paths: ["submissions/**"]
permissions:
  contents: read
jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      # The verifier comes from the base branch, so that a pull request cannot change its own check.
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: trusted
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          path: proposed
          sparse-checkout: submissions
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install ./trusted
      - name: Replay each new or changed archive
        shell: bash
        run: |
          git -C proposed diff -z --name-only --no-renames --diff-filter=d HEAD^1 HEAD -- 'submissions/*.zip' |
            sed -z 's|^|proposed/|' | xargs -0 --no-run-if-empty ivg-stream submit verify --whole
