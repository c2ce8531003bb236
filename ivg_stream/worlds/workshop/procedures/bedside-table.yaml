title: build a flat-pack bedside table
fixtures:
  side panel: {shape: plate, size: [42, 28, 2], colour: beige}
  top panel: {shape: plate, size: [36, 26, 2], colour: brown}
parts:
  long dowel: {shape: rod, colour: "#d9ab70", label: "40"}
  short dowel: {like: long dowel, size: [8, 2, 2], label: "30"}
  drawer runner: {shape: plate, size: [13, 4, 1.5]}
  cam lock: {shape: disc, size: [6, 6, 2], label: C15}
  cap: {like: cam lock, label: C12}
  wood screw: {shape: screw, colour: gold}
  machine screw: {like: wood screw, colour: silver}
  back rail: {shape: box, size: [13, 5, 3], colour: white}
tools:
  glue bottle: {shape: bottle, colour: yellow, label: PVA, also: [glue]}
  oil bottle: {like: glue bottle, label: OIL, also: [oil]}
  driver: {shape: screwdriver, colour: green, settings: [1 Nm, 3 Nm, 8 Nm], also: [screwdriver]}
  mallet: {shape: hammer, colour: black, also: [hammer]}
steps:
  - {id: runner, fit: drawer runner, to: side panel, facing: left, seconds: 2}
  - {id: screws, fit: wood screw, to: side panel, count: 2, seconds: 4}
  - {id: drive, use: driver, to: tighten, on: wood screw, setting: 3 Nm, seconds: 16}
  - {id: glue, use: glue bottle, to: coat, on: top panel, seconds: 15}
  - {id: dowels, fit: long dowel, to: top panel, count: 2, seconds: 6, permanent: true}
  - {id: cure, wait: 12, to: let the glue grip}
  - {id: rail, fit: back rail, to: top panel, facing: right, seconds: 2}
  - {id: cam, fit: cam lock, to: side panel, seconds: 1.5}
  - {id: tap, use: mallet, to: knock, on: back rail, seconds: 12}
