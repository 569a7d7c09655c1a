additions: Image draws in iTerm2 3.5 and later, in fullscreen.
advisories:
- id: docked-panes-stop-at-45-percent
  summary: A docked pane takes at most 45% of the terminal, whatever columns asks for.
  remedy: Lay the pane out from e.props.bodyColumns.
  severity: notice
  affects:
  - uses: writes $.ui.open(#1).columns > 60
    unless: ["ui.render:e[component=Pane].props.bodyColumns"]
  topic-words: [width, wide]
  evidence: [changelog]

- id: images-draw-in-iterm
  summary: An Image of PNG or RGBA bytes shows as a picture in iTerm2, where it showed its alt.
  remedy: Drop any fallback that was for iTerm2.
  severity: notice
  about: ["Image"]
  topic-words: [kitty, Ghostty]
  stale-words:
    - "kitty|ghostty + only|else ~ alt|elsewhere ~ alt|other ~ alt|otherwise ~ alt + !iterm*"
    - "needs kitty|needs ghostty|requires kitty|requires ghostty|needs the kitty|requires the kitty + !iterm*|file|shm|shared memory|tmux"
  evidence: [comment, changelog, guide]

- id: kept-dock-widths-are-capped
  summary: >-
    A dock width that was saved earlier, in a wider terminal for instance, is also held to 45% of the present one.
  remedy: Do not tell people to drag the pane wider than that.
  severity: notice
  about: ["$.ui.open(#1).columns"]
  topic-words: [drag]
  evidence: [changelog]
