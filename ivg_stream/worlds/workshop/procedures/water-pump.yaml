title: overhaul a small water pump
fixtures:
  housing: {shape: disc, size: [48, 36, 4], colour: green, also: [pump]}
  manifold: {shape: box, size: [26, 18, 4], colour: grey}
  motor: {shape: box, size: [22, 16, 8], colour: blue, switch: on, settings: [0 rpm, 600 rpm, 800 rpm, 2800 rpm]}
parts:
  worn impeller: {shape: fan, colour: brown, fitted_to: housing}
  new impeller: {shape: fan, colour: gold, label: D80}
  large impeller: {like: new impeller, label: D90}
  sealed bearing: {shape: ring, size: [7, 7, 2], label: 608R}
  shielded bearing: {like: sealed bearing, label: 608Z}
  S12 gland: {shape: disc, colour: black, label: S12}
  S14 gland: {like: S12 gland, label: S14}
  V3 valve: {shape: rod, size: [9, 3, 3], colour: white, label: V3, also: [check valve]}
  V5 valve: {like: V3 valve, label: V5, also: [check valve]}
  steel bolt: {shape: screw, also: [screw]}
  brass bolt: {like: steel bolt, colour: gold, also: [screw]}
  F50 strainer: {shape: cylinder, size: [6, 6, 3], colour: blue, label: F50, also: [filter]}
  F80 strainer: {like: F50 strainer, label: F80, also: [filter]}
tools:
  small key: {shape: hex_key, colour: black, label: H4}
  big key: {like: small key, label: H5}
  sealant: {shape: pipette, colour: red, label: L518, also: [tube]}
  retainer: {like: sealant, label: L618, also: [tube]}
steps:
  - {id: isolate, turn_off: motor}
  - {id: strip, remove: worn impeller, seconds: 13}
  - {id: bearing, fit: sealed bearing, to: housing, seconds: 5, permanent: true}
  - {id: gland, fit: S12 gland, to: housing, facing: left, seconds: 1.5}
  - {id: impeller, fit: new impeller, to: housing, facing: right, seconds: 6, permanent: true}
  - {id: seal, use: sealant, to: seal, on: housing, seconds: 13}
  - {id: bolts, fit: steel bolt, to: housing, count: 3, seconds: 1}
  - {id: tighten, use: small key, to: tighten, on: steel bolt, seconds: 13}
  - {id: valve, fit: V3 valve, to: manifold, facing: left, seconds: 2}
  - {id: strainer, fit: F50 strainer, to: manifold, facing: right, seconds: 1.5}
  - {id: speed, set: motor, to: 600 rpm}
  - {id: start, turn_on: motor, seconds: 5, permanent: true}
safety:
  - {keep: motor, state: off, during: [strip], danger: it could catch your fingers}
