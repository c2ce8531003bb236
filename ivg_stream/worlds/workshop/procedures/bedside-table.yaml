title: build a flat-pack bedside table
fixtures:
  side panel: {shape: plate, size: [44, 28, 2], colour: beige}
  top panel: {shape: plate, size: [40, 26, 2], colour: brown}
parts:
  long runner: {shape: plate, size: [13, 4, 1.5], label: R35, also: [drawer runner]}
  short runner: {like: long runner, label: R30, also: [drawer runner]}
  wood screw: {shape: screw, colour: gold}
  machine screw: {like: wood screw, colour: silver}
  narrow bracket: {shape: plate, size: [9, 5, 1.5], colour: grey, label: B2}
  wide bracket: {like: narrow bracket, label: B3}
  long dowel: {shape: rod, colour: "#d9ab70", label: "40"}
  short dowel: {like: long dowel, label: "30"}
  back rail: {shape: box, size: [13, 5, 3], colour: white}
  C15 cam: {shape: disc, size: [7, 7, 2], label: C15, also: [cam lock, lock]}
  C12 cam: {like: C15 cam, label: C12, also: [cam lock, lock]}
  black knob: {shape: cylinder, size: [5, 5, 4], colour: black}
  grey knob: {like: black knob, colour: grey}
tools:
  glue bottle: {shape: bottle, colour: yellow, label: PVA, also: [glue]}
  oil bottle: {like: glue bottle, label: OIL, also: [oil]}
  driver: {shape: screwdriver, colour: green, settings: [1 Nm, 3 Nm, 8 Nm], also: [screwdriver]}
  mallet: {shape: hammer, colour: black, also: [hammer]}
steps:
  - {id: runner, fit: long runner, to: side panel, facing: left, seconds: 1.5}
  - {id: screws, fit: wood screw, to: side panel, count: 2, seconds: 1}
  - {id: drive, use: driver, to: tighten, on: wood screw, setting: 3 Nm, seconds: 13}
  - {id: bracket, fit: narrow bracket, to: top panel, facing: right, seconds: 1.5}
  - {id: glue, use: glue bottle, to: coat, on: top panel, seconds: 13}
  - {id: dowels, fit: long dowel, to: top panel, count: 2, seconds: 5, permanent: true}
  - {id: cure, wait: 5, to: let the glue grip}
  - {id: rail, fit: back rail, to: top panel, facing: right, seconds: 1.5}
  - {id: cam, fit: C15 cam, to: side panel, facing: left, seconds: 1.5}
  - {id: tap, use: mallet, to: knock, on: back rail, seconds: 5}
  - {id: knob, fit: black knob, to: top panel, seconds: 1}
