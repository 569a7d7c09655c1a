version: "2"
run:
  build-tags: [real, integrations]
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nolintlint, unconvert, unparam, wastedassign]
  settings:
    # A folder imports only from those after it here, as docs/architecture.md has them. Tests may reach anywhere.
    depguard:
      rules:
        jobs:
          files: ['${base-path}/jobs/**', '!$test']
          deny: [{pkg: moddrift/report}]
        repair:
          files: ['${base-path}/repair/**', '!$test']
          deny: [{pkg: moddrift/report}, {pkg: moddrift/jobs}]
        notes:
          files: ['${base-path}/notes/**', '!$test']
          deny: [{pkg: moddrift/report}, {pkg: moddrift/jobs}, {pkg: moddrift/repair}]
        mods:
          files: ['${base-path}/mods/**', '!$test']
          deny: [{pkg: moddrift/report}, {pkg: moddrift/jobs}, {pkg: moddrift/repair}, {pkg: moddrift/notes}]
        releases:
          files: ['${base-path}/releases/**', '!$test']
          deny: [{pkg: moddrift/report}, {pkg: moddrift/jobs}, {pkg: moddrift/repair}, {pkg: moddrift/notes}, {pkg: moddrift/mods}]
        drift:
          files: ['${base-path}/drift/**', '!$test']
          deny: [{pkg: moddrift/report}, {pkg: moddrift/jobs}, {pkg: moddrift/repair}, {pkg: moddrift/notes}, {pkg: moddrift/mods}, {pkg: moddrift/releases}]
        snapshots:
          files: ['${base-path}/snapshots/**', '!$test']
          deny: [{pkg: moddrift/report}, {pkg: moddrift/jobs}, {pkg: moddrift/repair}, {pkg: moddrift/notes}, {pkg: moddrift/mods}, {pkg: moddrift/releases}, {pkg: moddrift/drift}]
        surface:
          files: ['${base-path}/surface/**', '!$test']
          deny: [{pkg: moddrift/report}, {pkg: moddrift/jobs}, {pkg: moddrift/repair}, {pkg: moddrift/notes}, {pkg: moddrift/mods}, {pkg: moddrift/releases}, {pkg: moddrift/drift}, {pkg: moddrift/snapshots}]
        internal:
          files: ['${base-path}/internal/**', '!$test', '!**/internal/testsupport/**']
          deny: [{pkg: moddrift/report}, {pkg: moddrift/jobs}, {pkg: moddrift/repair}, {pkg: moddrift/notes}, {pkg: moddrift/mods}, {pkg: moddrift/releases}, {pkg: moddrift/drift}, {pkg: moddrift/snapshots}, {pkg: moddrift/surface}]
        product:
          files: ['$all', '!$test', '!**/internal/testsupport/**']
          deny: [{pkg: moddrift/internal/testsupport}]
    staticcheck:
      # The defaults, less QF1008: change.Dating.String() says more than change.String().
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1008]
formatters:
  enable: [gofmt]
