version: "2"
run:
  build-tags: [real, integrations]
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, unconvert, unparam, wastedassign]
formatters:
  enable: [gofmt]
