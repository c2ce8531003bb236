# Everything is a step or two away. Each wall lists its units from left to right, as seen from the room.
size: [3.6, 3.36]
west: [sink, produce, board]
north: [gap, fryer, stove, oven]
east: [side_counter, spices, counter, pantry]
south: [gap, pass, fridge, bin, gap]
cabinet_colour: "#7fa08c"
tile_colour: "#f3f1ea"
wall_colour: "#f1e7d3"
floor: checks
floor_colour: "#d9d2c3"
