# The suite of tiny_world.py.
cases:
  - {id: lamps-1, world: lamps, task: light, layout: grby, events: [{kind: red_lamp}]}
  - {id: lamps-2, world: lamps, task: light, layout: ybrg, events: [{kind: red_lamp}]}
