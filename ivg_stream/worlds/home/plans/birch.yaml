# Five rooms round a square hall.
name: birch
start: [5.9, 0.8]
rooms:
  - {id: hall, at: [4.4, 0], size: [3.0, 5.6], floor_colour: "#d9bd94", wall_colour: "#e3e8f0"}
  - {id: kitchen, at: [0, -0.8], size: [4.4, 4.6], floor: tiles, floor_colour: "#d8c7ae", tile_colour: "#d9e8d6"}
  - {id: bathroom, at: [1.0, 3.8], size: [3.4, 3.4], floor: checks, floor_colour: "#e8e8e4", tile_colour: "#d7e6ea"}
  - {id: living_room, at: [4.4, 5.6], size: [6.2, 5.0], floor_colour: "#d9bd94", wall_colour: "#f3eed6"}
  - {id: study, at: [7.4, 2.4], size: [3.6, 3.2], floor_colour: "#d9bd94", wall_colour: "#dfe8e2"}
  - {id: bedroom, at: [7.4, -1.8], size: [4.4, 4.2], floor: carpet, floor_colour: "#aeb6c2", wall_colour: "#ece4ec"}
doors:
  - {id: front_door, at: [5.9, 0], width: 1.0, colour: blue}
  - {id: kitchen_door, at: [4.4, 3.0], width: 1.0, leaf: false}
  - {id: bathroom_door, at: [4.4, 4.6], width: 1.0}
  - {id: living_room_door, at: [5.9, 5.6], width: 1.2, leaf: false}
  - {id: study_door, at: [7.4, 4.8], width: 1.0, open: true}
  - {id: bedroom_door, at: [7.4, 1.6], width: 1.0}
