version: 1
name: annex
start: [0.8, 0.95]
heading: 90
rooms:
  - {id: hall, at: [0, 0], size: [7.5, 1.9]}
  - {id: study, at: [0, -3.6], size: [3.4, 3.6], wall_colour: "#e3e8f0"}
  - {id: living_room, at: [0, 1.9], size: [6.0, 5.0], floor: carpet}
doors:
  - {id: front_door, at: [0, 0.95], width: 1.0, colour: red}
  - {id: study_door, at: [2.4, 0], width: 1.0, open: true}
  - {id: living_room_door, at: [5.0, 1.9], width: 1.2, leaf: false}
