version: 2
project_name: moddrift

before:
  hooks:
    - bash scripts/licences.sh THIRD-PARTY-LICENSES.txt

builds:
  - main: ./cmd/moddrift
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    # Without -trimpath, a snapshot can reuse what go build has already compiled.
    flags: ["-trimpath={{ not .IsSnapshot }}"]
    ldflags: ["-s -X main.releaseVersion={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README*, LICENSE*, THIRD-PARTY-LICENSES.txt]

# The project has no home to publish to, so a release is only the files in dist.
release:
  disable: true
changelog:
  disable: true
