title: dilute an acid and read it in a photometer
fixtures:
  flask: {shape: beaker, size: [13, 13, 12], colour: blue, also: [beaker]}
  stirrer: {shape: box, size: [20, 18, 4], colour: white, settings: [0 rpm, 300 rpm, 800 rpm]}
  extractor fan: {shape: fan, size: [16, 14, 9], colour: grey, switch: off, also: [hood]}
  photometer: {shape: box, size: [46, 25, 4], colour: beige, settings: [340 nm, 540 nm, 590 nm, 640 nm], switch: off}
  holder: {shape: plate, size: [26, 22, 2], colour: green, also: [stand]}
parts:
  short bar: {shape: rod, size: [8, 2, 2], colour: white, label: B20, also: [stir bar]}
  long bar: {like: short bar, label: B30, also: [stir bar]}
  small vial: {shape: cylinder, size: [6, 6, 4], colour: "#bfe0ea", label: V10}
  large vial: {like: small vial, label: V15}
  glass cuvette: {shape: box, size: [8, 5, 3], colour: "#bfe0ea", label: G10}
  plastic cuvette: {like: glass cuvette, label: P10}
  green filter: {shape: disc, colour: green}
  blue filter: {like: green filter, colour: blue}
  narrow slit: {shape: plate, size: [8, 5, 1], colour: black, label: S2}
  wide slit: {like: narrow slit, label: S5}
tools:
  water bottle: {shape: bottle, colour: white, label: H2O, also: [water]}
  ethanol bottle: {like: water bottle, label: EtOH, also: [ethanol]}
  peroxide bottle: {like: water bottle, label: H2O2, also: [peroxide]}
  pipette: {shape: pipette, colour: purple, settings: [1 ml, 2 ml, 3 ml, 5 ml]}
steps:
  - {id: water, use: water bottle, to: fill, on: flask, seconds: 13}
  - {id: bar, fit: short bar, to: stirrer, seconds: 1}
  - {id: stir, set: stirrer, to: 300 rpm}
  - {id: fan, turn_on: extractor fan}
  - {id: acid, use: pipette, to: dose, on: flask, setting: 2 ml, seconds: 13}
  - {id: mix, wait: 5, to: let it mix}
  - {id: vials, fit: small vial, to: holder, count: 3, seconds: 1}
  - {id: sample, use: pipette, to: fill, on: small vial, setting: 3 ml, seconds: 5}
  - {id: filter, fit: green filter, to: photometer, facing: right, seconds: 1.5}
  - {id: slit, fit: narrow slit, to: photometer, seconds: 1}
  - {id: cuvette, fit: glass cuvette, to: photometer, facing: left, seconds: 2}
  - {id: wavelength, set: photometer, to: 540 nm}
  - {id: read, turn_on: photometer, seconds: 5, permanent: true}
safety:
  - {keep: extractor fan, state: on, during: [acid], danger: you could breathe the fumes}
