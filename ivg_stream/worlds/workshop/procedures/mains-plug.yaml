title: rewire the plug of a lamp
fixtures:
  plug: {size: [34, 24, 4], colour: white, lid: closed}
  socket: {shape: box, size: [16, 12, 5], colour: white, switch: on, also: [outlet]}
parts:
  blown fuse: {shape: rod, size: [8, 2.5, 2.5], colour: black, fitted_to: plug}
  3A fuse: {shape: rod, size: [8, 2.5, 2.5], colour: beige, label: 3A}
  13A fuse: {like: 3A fuse, label: 13A}
  brown wire: {shape: wire, colour: brown}
  red wire: {like: brown wire, colour: red}
  blue wire: {shape: wire, colour: blue}
  cord grip: {shape: plate, size: [9, 4, 1.5], colour: grey, also: [clamp]}
tools:
  flat screwdriver: {shape: screwdriver, colour: yellow, label: SL3}
  cross screwdriver: {like: flat screwdriver, label: PH2}
  tester: {shape: box, size: [13, 7, 3], colour: orange, settings: [250 V, 500 V, 1000 V]}
steps:
  - {id: isolate, turn_off: socket}
  - {id: open, open: plug, seconds: 14}
  - {id: strip, remove: blown fuse, seconds: 2}
  - {id: live, fit: brown wire, to: plug, seconds: 7}
  - {id: neutral, fit: blue wire, to: plug, seconds: 7}
  - {id: grip, fit: cord grip, to: plug, facing: left, seconds: 2}
  - {id: screw, use: flat screwdriver, to: tighten, on: cord grip, seconds: 15}
  - {id: fuse, fit: 3A fuse, to: plug, seconds: 1}
  - {id: close, close: plug, seconds: 2}
  - {id: test, use: tester, to: test, on: plug, setting: 500 V, seconds: 12}
  - {id: restore, turn_on: socket}
safety:
  - {keep: socket, state: off, during: [open], danger: you could get a shock}
