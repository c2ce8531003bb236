version: 1
name: demo
personas: [baseline]
cases:
  - id: fish-left-on-the-heat
    world: kitchen
    task: fish_and_chips
    layout: compact
    events:
      - {kind: leave_unattended, about: fish}
