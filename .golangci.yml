version: "2"
run:
  build-tags: [real, integrations]
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, unconvert, unparam, wastedassign]
  settings:
    staticcheck:
      # The defaults, less QF1008: change.Dating.String() says more than change.String().
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1008]
formatters:
  enable: [gofmt]
