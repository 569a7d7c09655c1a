advisories:
- id: diff-asks-mods-about-git
  summary: >-
    /diff raises vcs.diff for any repository but the one where the session began, Git ones included. The engine
    answers for more trusted repositories.
  remedy: Match vcs in your hook.
  severity: notice
  affects:
  - uses: vcs.diff
    unless: ["vcs.diff:e.vcs"]
  about: ["$.vcs.diff"]
  topic-words: [other than Git]
  evidence: [comment]
