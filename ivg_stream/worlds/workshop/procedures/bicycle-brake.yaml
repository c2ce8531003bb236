title: renew a bicycle's brake
fixtures:
  caliper: {shape: box, size: [40, 24, 4], colour: grey, also: [brake]}
  wheel: {shape: wheel, size: [32, 32, 3]}
parts:
  worn pad: {shape: box, size: [10, 5, 2], colour: brown, fitted_to: caliper}
  new pad: {shape: box, size: [10, 5, 2], colour: black, label: ALU}
  carbon pad: {like: new pad, label: CARB}
  washer: {shape: ring}
  M5 bolt: {shape: screw, label: M5, also: [screw]}
  M6 bolt: {like: M5 bolt, label: M6, also: [screw]}
  cable: {shape: wire, colour: red}
tools:
  torque wrench: {shape: wrench, colour: blue, settings: [2 Nm, 6 Nm, 12 Nm]}
  cleaner: {shape: bottle, colour: white, label: IPA, also: [alcohol]}
  chain oil: {like: cleaner, label: OIL}
  cutter: {shape: wrench, colour: red, also: [pliers]}
steps:
  - {id: strip, remove: worn pad}
  - {id: clean, use: cleaner, to: clean, on: wheel, seconds: 18}
  - {id: pad, fit: new pad, to: caliper, facing: left, seconds: 2}
  - {id: washer, fit: washer, to: caliper, seconds: 1.5}
  - {id: bolts, fit: M5 bolt, to: caliper, count: 2, seconds: 5}
  - {id: torque, use: torque wrench, to: tighten, on: M5 bolt, setting: 6 Nm, seconds: 15}
  - {id: cable, fit: cable, to: caliper, facing: right, seconds: 12}
  - {id: trim, use: cutter, to: trim, on: cable, seconds: 6}
