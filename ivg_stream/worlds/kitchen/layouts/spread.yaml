# Long walks round an island. Each wall lists its units from left to right, as seen from the room.
size: [6.0, 4.6]
west: [fridge, gap, pantry, gap, side_counter]
north: [oven, stove, fryer, gap, bin, sink, gap]
east: [produce, gap, board, gap]
south: [pass, gap, counter, spices, gap, door]
island: true
cabinet_colour: "#47688c"
tile_colour: "#dcebea"
wall_colour: "#f3e9d6"
floor: boards
floor_colour: "#c29a6b"
