name: dayside
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14
  - cxx-compiler
  - pip
  - pip:
      - --constraint constraints.txt
      - --editable .[dev]
