version: 1
personas: [baseline]
cases:
  - {id: task, world: home, task: task.yaml, layout: layout.yaml}
  - id: chore
    world: home
    task: chore.yaml
    layout: layout.yaml
    events: [{kind: wrong_object, about: red_mug, using: blue_book}]
