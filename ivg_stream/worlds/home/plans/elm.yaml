# The hall runs north, with the living room at its end.
name: elm
start: [5.4, 0.8]
rooms:
  - {id: hall, at: [4.4, 0], size: [2.0, 7.8], floor_colour: "#b58a5e", wall_colour: "#dfe8e2"}
  - {id: study, at: [0.8, 0], size: [3.6, 3.2], floor: carpet, floor_colour: "#9fae9c", wall_colour: "#f3eed6"}
  - {id: kitchen, at: [0, 3.2], size: [4.4, 4.6], floor: checks, floor_colour: "#dfe3e6", tile_colour: "#efdcd0"}
  - {id: bathroom, at: [6.4, 0.2], size: [3.4, 3.4], floor: tiles, floor_colour: "#d9d4c8", tile_colour: "#d9e8d6"}
  - {id: bedroom, at: [6.4, 3.6], size: [4.4, 4.2], floor_colour: "#b58a5e", wall_colour: "#f2e4d8"}
  - {id: living_room, at: [2.4, 7.8], size: [6.4, 5.0], floor_colour: "#b58a5e", wall_colour: "#e3e8f0"}
doors:
  - {id: front_door, at: [5.4, 0], width: 1.0, colour: yellow}
  - {id: study_door, at: [4.4, 2.4], width: 1.0}
  - {id: kitchen_door, at: [4.4, 7.0], width: 1.0, leaf: false}
  - {id: bathroom_door, at: [6.4, 2.8], width: 1.0, open: true}
  - {id: bedroom_door, at: [6.4, 7.0], width: 1.0, open: true}
  - {id: living_room_door, at: [5.4, 7.8], width: 1.2, leaf: false}
