version: "2"
run:
  build-tags: [real]
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, unconvert, unparam, wastedassign]
formatters:
  enable: [gofmt]
