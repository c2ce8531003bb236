title: replace the cartridge of a mixer tap
fixtures:
  tap: {shape: tap, size: [34, 30, 5], also: [faucet]}
  water valve: {shape: cylinder, size: [14, 14, 6], colour: blue, switch: on, also: [water, stopcock]}
parts:
  handle: {shape: rod, size: [11, 3, 3], colour: black, fitted_to: tap, also: [lever]}
  old cartridge: {shape: cylinder, size: [6, 6, 4], colour: brown, fitted_to: tap}
  new cartridge: {shape: cylinder, size: [6, 6, 4], colour: white, label: "35"}
  large cartridge: {like: new cartridge, label: "40"}
  rubber seal: {shape: ring, colour: black, also: [washer, gasket]}
  fibre seal: {like: rubber seal, colour: red, also: [washer, gasket]}
  retaining nut: {shape: nut, colour: gold}
tools:
  silicone grease: {shape: bottle, colour: white, label: SIL}
  copper grease: {like: silicone grease, label: COP}
  spanner: {shape: wrench, colour: grey, settings: [5 Nm, 12 Nm, 30 Nm], also: [wrench]}
steps:
  - {id: isolate, turn_off: water valve}
  - {id: handle, remove: handle, seconds: 14}
  - {id: strip, remove: old cartridge, seconds: 8}
  - {id: seal, fit: rubber seal, to: tap, seconds: 1}
  - {id: grease, use: silicone grease, to: lubricate, on: rubber seal, seconds: 15}
  - {id: cartridge, fit: new cartridge, to: tap, facing: right, seconds: 2}
  - {id: nut, fit: retaining nut, to: tap, seconds: 8}
  - {id: torque, use: spanner, to: tighten, on: retaining nut, setting: 12 Nm, seconds: 15}
  - {id: refit, fit: handle, to: tap, facing: left, seconds: 2}
  - {id: restore, turn_on: water valve, seconds: 5, permanent: true}
safety:
  - {keep: water valve, state: off, during: [handle, strip], danger: hot water could spray out}
