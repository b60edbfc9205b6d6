# A GitHub Actions workflow that shows suggestions for a pull request's changed methods as code scanning
# notes. Copy it to .github/workflows/, and set the variable LOGWRIGHT_REPOSITORY to the owner/name of a copy
# of Logwright's source.
name: Logwright
on: pull_request

permissions:
  contents: read
  security-events: write

jobs:
  suggest:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # --since needs the commit where the branch parted
          path: project
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.LOGWRIGHT_REPOSITORY }}
          path: logwright
      - run: logwright/scripts/build
      # Add --check to fail the job when there are suggestions.
      - run: ../logwright/build/release/logwright suggest . --since "origin/$GITHUB_BASE_REF" --format sarif >../logwright.sarif
        working-directory: project
      - uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: logwright.sarif
          checkout_path: ${{ github.workspace }}/project
