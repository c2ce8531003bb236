# Every room opens off one straight hall.
name: alder
start: [0.8, 0.95]
heading: 90
rooms:
  - {id: hall, at: [0, 0], size: [10.6, 1.9], wall_colour: "#f3eed6"}
  - {id: kitchen, at: [0, 1.9], size: [4.6, 4.4], floor: checks, floor_colour: "#e6e0d2", tile_colour: "#d7e6ea"}
  - {id: living_room, at: [4.6, 1.9], size: [6.0, 5.0], wall_colour: "#dfe8e2"}
  - {id: study, at: [0, -3.6], size: [3.2, 3.6], wall_colour: "#e3e8f0"}
  - {id: bathroom, at: [3.2, -3.6], size: [3.2, 3.6], floor: tiles, floor_colour: "#c9d3d6", tile_colour: "#f2f0ea"}
  - {id: bedroom, at: [6.4, -4.2], size: [4.2, 4.2], floor: carpet, floor_colour: "#c8bfb2", wall_colour: "#f2e4d8"}
doors:
  - {id: front_door, at: [0, 0.95], width: 1.0, colour: red}
  - {id: kitchen_door, at: [3.8, 1.9], width: 1.0, leaf: false}
  - {id: living_room_door, at: [5.5, 1.9], width: 1.2, leaf: false}
  - {id: study_door, at: [2.4, 0], width: 1.0, open: true}
  - {id: bathroom_door, at: [5.6, 0], width: 1.0}
  - {id: bedroom_door, at: [7.2, 0], width: 1.0, open: true}
