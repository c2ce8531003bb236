version: 1
name: sample
personas: [baseline]
cases:
  - id: salad
    world: kitchen
    task: salad
    layout: compact
    settings: {ticket: [tomato cut, salt]}
    events:
      - {kind: add_foreign, about: sugar, at: salt}
      - {kind: check_in, about: tomato, at: salt}
