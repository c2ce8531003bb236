# The kitchen and the study open off the living room.
name: cedar
start: [0.8, 1.1]
heading: 90
rooms:
  - {id: hall, at: [0, 0], size: [7.2, 2.2], floor: checks, floor_colour: "#e0d8c8", wall_colour: "#f2e4d8"}
  - {id: living_room, at: [0.4, 2.2], size: [6.8, 5.4], floor_colour: "#a67c55", wall_colour: "#efe9dd"}
  - {id: kitchen, at: [7.2, 2.2], size: [4.6, 4.4], floor: tiles, floor_colour: "#c98f6d", tile_colour: "#f2f0ea"}
  - {id: study, at: [-3.0, 2.2], size: [3.4, 3.6], floor_colour: "#a67c55", wall_colour: "#d5e0d0"}
  - {id: bedroom, at: [0, -4.2], size: [4.4, 4.2], floor_colour: "#a67c55", wall_colour: "#e3e8f0"}
  - {id: bathroom, at: [4.4, -3.4], size: [3.4, 3.4], floor: tiles, floor_colour: "#b9c4c0", tile_colour: "#efdcd0"}
doors:
  - {id: front_door, at: [0, 1.1], width: 1.0, colour: green}
  - {id: living_room_door, at: [6.3, 2.2], width: 1.2, leaf: false}
  - {id: kitchen_door, at: [7.2, 3.0], width: 1.1, leaf: false}
  - {id: study_door, at: [0.4, 3.0], width: 1.0, open: true}
  - {id: bedroom_door, at: [3.6, 0], width: 1.0, open: true}
  - {id: bathroom_door, at: [5.2, 0], width: 1.0}
