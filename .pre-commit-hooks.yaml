- id: gpumath-check
  name: gpumath check
  description: Fails if the generated headers or pages are not what the specs give.
  entry: gpumath check
  language: python
  pass_filenames: false
  always_run: true
- id: gpumath-generate
  name: gpumath generate
  description: Generates the headers and the pages again.
  entry: gpumath generate
  language: python
  pass_filenames: false
  always_run: true
