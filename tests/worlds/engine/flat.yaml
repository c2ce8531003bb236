# Three rooms in a row: a shut door, then a bare doorway. The front door leads nowhere.
name: flat
start: [1.5, 1.5]
rooms:
  - {id: study, at: [0, 0], size: [3.5, 3.5], floor: carpet, floor_colour: "#9aa6b5"}
  - {id: hall, at: [3.5, 0], size: [2, 3.5], wall_colour: "#dfe8dc"}
  - {id: kitchen, at: [5.5, 0], size: [3, 3.5], floor: tiles, tile_colour: "#dcebea"}
doors:
  - {id: study_door, at: [3.5, 2.4]}
  - {id: arch, at: [5.5, 1.0], width: 1.1, leaf: false}
  - {id: front_door, at: [4.5, 3.5], colour: red}
windows:
  - {at: [1.7, 3.5]}
things:
  - {id: desk, at: [1.7, 3.1]}
  - {id: laptop, upon: desk}
  - {id: phone, upon: desk}
  - {id: hook, upon: desk}
  - {id: chair, at: [1.2, 0.9], back: south}
  - {id: chest, at: [0.3, 2.0], back: west}
  - {id: key, inside: chest, colour: yellow}
  - {id: stove, at: [7.0, 3.13]}
  - {id: pan, upon: stove}
  - {id: counter, at: [8.13, 1.8], back: east, colour: "#7fa08c"}
  - {id: board, upon: counter}
  - {id: knife, upon: counter, at: [0.24, -0.1, 0.9], back: east}
  - {id: onion, upon: board}
  - {id: side_counter, at: [8.13, 1.2], back: east, colour: "#7fa08c"}
  - {id: salt, upon: side_counter}
  - {id: bin, at: [6.9, 0.3], back: south}
