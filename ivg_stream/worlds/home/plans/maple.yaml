# The bathroom opens off the bedroom.
name: maple
start: [7.2, 1.1]
heading: 270
rooms:
  - {id: hall, at: [0, 0], size: [8.0, 2.2], floor: tiles, floor_colour: "#cfc6b6", wall_colour: "#ece4ec"}
  - {id: living_room, at: [-2.6, 2.2], size: [6.2, 5.0], wall_colour: "#f2e4d8"}
  - {id: kitchen, at: [3.6, 2.2], size: [4.4, 4.6], floor: tiles, floor_colour: "#b8bfc4", tile_colour: "#f3eed6"}
  - {id: bedroom, at: [-0.4, -4.6], size: [4.8, 4.6], floor: carpet, floor_colour: "#d2c2b0", wall_colour: "#dfe8e2"}
  - {id: bathroom, at: [-3.8, -3.4], size: [3.4, 3.4], floor: checks, floor_colour: "#e4e9ec", tile_colour: "#cfe0ee"}
  - {id: study, at: [4.4, -3.6], size: [3.6, 3.6], wall_colour: "#efe9dd"}
doors:
  - {id: front_door, at: [8.0, 1.1], width: 1.0, colour: black}
  - {id: living_room_door, at: [2.7, 2.2], width: 1.2, leaf: false}
  - {id: kitchen_door, at: [4.4, 2.2], width: 1.0, leaf: false}
  - {id: bedroom_door, at: [0.8, 0], width: 1.0, open: true}
  - {id: bathroom_door, at: [-0.4, -0.8], width: 1.0}
  - {id: study_door, at: [5.2, 0], width: 1.0, open: true}
