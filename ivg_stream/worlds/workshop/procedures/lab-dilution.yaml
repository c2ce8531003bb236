title: dilute an acid and read it in a photometer
fixtures:
  flask: {shape: beaker, size: [13, 13, 12], colour: blue, also: [beaker]}
  stirrer: {shape: box, size: [24, 18, 4], colour: white, settings: [0 rpm, 300 rpm, 900 rpm]}
  extractor fan: {shape: box, size: [16, 14, 9], colour: grey, switch: off, also: [hood]}
  photometer: {shape: box, size: [28, 20, 5], colour: beige, settings: [340 nm, 540 nm, 640 nm], switch: off}
parts:
  stir bar: {shape: rod, size: [8, 2, 2], colour: white}
  glass cuvette: {shape: box, size: [8, 5, 3], colour: "#bfe0ea", label: G}
  plastic cuvette: {like: glass cuvette, label: PS}
  green filter: {shape: disc, colour: green}
  blue filter: {like: green filter, colour: blue}
tools:
  water bottle: {shape: bottle, colour: white, label: H2O, also: [water]}
  ethanol bottle: {like: water bottle, label: EtOH, also: [ethanol]}
  pipette: {shape: pipette, colour: purple, settings: [1 ml, 2 ml, 5 ml]}
steps:
  - {id: water, use: water bottle, to: fill, on: flask, seconds: 18}
  - {id: bar, fit: stir bar, to: stirrer, seconds: 1}
  - {id: stir, set: stirrer, to: 300 rpm}
  - {id: fan, turn_on: extractor fan}
  - {id: acid, use: pipette, to: dose, on: flask, setting: 2 ml, seconds: 15}
  - {id: mix, wait: 15, to: let it mix}
  - {id: filter, fit: green filter, to: photometer, seconds: 1}
  - {id: cuvette, fit: glass cuvette, to: photometer, facing: left, seconds: 2}
  - {id: wavelength, set: photometer, to: 540 nm}
  - {id: read, turn_on: photometer, seconds: 5, permanent: true}
safety:
  - {keep: extractor fan, state: on, during: [acid], danger: you could breathe the fumes}
