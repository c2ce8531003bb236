title: rewire the plug of a lamp
fixtures:
  plug: {size: [42, 32, 4], colour: white, lid: closed}
  socket: {shape: box, size: [16, 12, 5], colour: white, switch: on, also: [outlet]}
parts:
  3A fuse: {shape: rod, size: [8, 2.5, 2.5], colour: beige, label: 3A}
  13A fuse: {like: 3A fuse, label: 13A}
  5A fuse: {like: 3A fuse, label: 5A}
  S6 sleeve: {shape: rod, size: [9, 3, 3], colour: black, label: S6}
  S8 sleeve: {like: S6 sleeve, label: S8}
  brown wire: {shape: wire, colour: brown}
  red wire: {like: brown wire, colour: red}
  blue wire: {shape: wire, colour: blue}
  purple wire: {like: blue wire, colour: purple}
  M3 screw: {shape: screw, colour: gold, label: M3}
  M4 screw: {like: M3 screw, label: M4}
  G6 grip: {shape: plate, size: [9, 4, 1.5], colour: grey, label: G6, also: [cord grip, clamp]}
  G9 grip: {like: G6 grip, label: G9, also: [cord grip, clamp]}
tools:
  flat screwdriver: {shape: screwdriver, colour: yellow, label: SL3}
  cross screwdriver: {like: flat screwdriver, label: PH2}
  wide screwdriver: {like: flat screwdriver, label: SL5}
  tester: {shape: box, size: [13, 7, 3], colour: orange, settings: [250 V, 500 V, 600 V, 1000 V]}
steps:
  - {id: isolate, turn_off: socket}
  - {id: open, open: plug, seconds: 13}
  - {id: sleeve, fit: S6 sleeve, to: plug, facing: right, seconds: 6, permanent: true}
  - {id: live, fit: brown wire, to: plug, seconds: 2}
  - {id: neutral, fit: blue wire, to: plug, seconds: 5, permanent: true}
  - {id: grip, fit: G6 grip, to: plug, facing: left, seconds: 1.5}
  - {id: screws, fit: M3 screw, to: plug, count: 3, seconds: 1}
  - {id: screw, use: flat screwdriver, to: tighten, on: M3 screw, seconds: 13}
  - {id: fuse, fit: 3A fuse, to: plug, seconds: 1}
  - {id: close, close: plug, seconds: 2}
  - {id: test, use: tester, to: test, on: plug, setting: 500 V, seconds: 13}
  - {id: restore, turn_on: socket}
safety:
  - {keep: socket, state: off, during: [open], danger: you could get a shock}
