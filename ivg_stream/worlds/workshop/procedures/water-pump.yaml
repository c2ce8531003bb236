title: overhaul a small water pump
fixtures:
  housing: {shape: disc, size: [36, 34, 4], colour: green, also: [pump]}
  motor: {shape: box, size: [22, 16, 8], colour: blue, switch: on, settings: [0 rpm, 600 rpm, 2800 rpm]}
parts:
  worn impeller: {shape: nut, size: [8, 8, 2], colour: brown, fitted_to: housing}
  new impeller: {shape: nut, size: [8, 8, 2], colour: gold}
  sealed bearing: {shape: ring, size: [7, 7, 2], label: 2RS}
  shielded bearing: {like: sealed bearing, label: ZZ}
  check valve: {shape: rod, size: [9, 3, 3], colour: white}
  steel bolt: {shape: screw, also: [screw]}
  brass bolt: {like: steel bolt, colour: gold, also: [screw]}
tools:
  small key: {shape: hex_key, colour: black, label: "4"}
  big key: {like: small key, label: "5"}
  sealant: {shape: pipette, colour: red}
steps:
  - {id: isolate, turn_off: motor}
  - {id: strip, remove: worn impeller, seconds: 12}
  - {id: bearing, fit: sealed bearing, to: housing, seconds: 16, permanent: true}
  - {id: impeller, fit: new impeller, to: housing, facing: right, seconds: 2}
  - {id: valve, fit: check valve, to: housing, facing: left, seconds: 2}
  - {id: seal, use: sealant, to: seal, on: housing, seconds: 15}
  - {id: bolts, fit: steel bolt, to: housing, count: 3, seconds: 4}
  - {id: tighten, use: small key, to: tighten, on: steel bolt, seconds: 18}
  - {id: speed, set: motor, to: 600 rpm}
  - {id: start, turn_on: motor, seconds: 5, permanent: true}
safety:
  - {keep: motor, state: off, during: [strip], danger: it could catch your fingers}
