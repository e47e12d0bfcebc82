# Copy this to .github/workflows/. It fails when the committed headers or pages are not what the
# specs give, and marks the lines in the pull request. It needs no SDK and no GPU.
#
# Set the repository variable GPUMATH_SOURCE to what pip should install: a wheel, or git+URL@COMMIT.
# Pin it, since another version may generate other text.
name: gpumath
on: [push, pull_request]
permissions:
  contents: read
jobs:
  drift:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "$SOURCE"
        env:
          SOURCE: ${{ vars.GPUMATH_SOURCE }}
      - run: gpumath check # add --evidence to fail on code that has changed since it ran
