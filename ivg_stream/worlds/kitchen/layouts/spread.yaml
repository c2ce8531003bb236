# Long walks round an island. Each wall lists its units from left to right, as seen from the room.
size: [6.0, 4.6]
west: [fridge, gap, pantry, gap, side_counter]
north: [oven, stove, fryer, gap, sink, gap, bin]
east: [produce, gap, board, gap]
south: [pass, gap, counter, spices, gap, door]
island: true
cabinet_colour: "#47688c"
tile_colour: "#eef2f3"
wall_colour: "#eceae4"
floor: boards
floor_colour: "#c29a6b"
