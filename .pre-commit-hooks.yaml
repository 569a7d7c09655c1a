# A change to one file can break a use in another, so the hooks take no file names.
- id: moddrift
  name: moddrift
  description: Check mods and docs against the newest Claude Code known on this machine.
  language: golang
  entry: moddrift check
  args: [--offline]
  pass_filenames: false
  files: &checked \.([cm]?[jt]s|[jt]sx|json|mdx?|markdown)$

- id: moddrift-system
  name: moddrift
  description: The same check, by the moddrift on PATH.
  language: system
  entry: moddrift check
  args: [--offline]
  pass_filenames: false
  files: *checked
