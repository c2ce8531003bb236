title: replace the cartridge of a mixer tap
fixtures:
  tap: {shape: tap, size: [50, 36, 5], also: [faucet]}
  water valve: {shape: cylinder, size: [14, 14, 6], colour: blue, switch: on, also: [water, stopcock]}
parts:
  rusty screw: {shape: screw, colour: brown, fitted_to: tap}
  handle: {shape: rod, size: [11, 3, 3], colour: black, fitted_to: tap, also: [lever]}
  old cartridge: {shape: cylinder, size: [6, 6, 4], colour: brown, fitted_to: tap}
  new cartridge: {shape: cylinder, size: [6, 6, 4], colour: white, label: K35}
  large cartridge: {like: new cartridge, label: K38}
  rubber seal: {shape: ring, colour: black, also: [washer, gasket]}
  fibre seal: {like: rubber seal, colour: red, also: [washer, gasket]}
  T43 limiter: {shape: disc, colour: red, label: T43}
  T48 limiter: {like: T43 limiter, label: T48}
  brass nut: {shape: nut, colour: gold, also: [retaining nut]}
  steel nut: {like: brass nut, colour: silver, also: [retaining nut]}
  M5 screw: {shape: screw, colour: black, label: M5, also: [grub screw]}
  M6 screw: {like: M5 screw, label: M6, also: [grub screw]}
tools:
  silicone grease: {shape: bottle, colour: white, label: SIL}
  copper grease: {like: silicone grease, label: COP}
  small spanner: {shape: wrench, colour: orange, label: AF27, settings: [5 Nm, 12 Nm, 18 Nm, 30 Nm], also: [wrench]}
  large spanner: {like: small spanner, label: AF29, also: [wrench]}
steps:
  - {id: isolate, turn_off: water valve}
  - {id: unscrew, remove: rusty screw, seconds: 13}
  - {id: handle, remove: handle, seconds: 1.5}
  - {id: strip, remove: old cartridge, seconds: 1.5}
  - {id: seal, fit: rubber seal, to: tap, seconds: 1}
  - {id: grease, use: silicone grease, to: lubricate, on: rubber seal, seconds: 13}
  - {id: cartridge, fit: new cartridge, to: tap, facing: right, seconds: 2}
  - {id: limiter, fit: T43 limiter, to: tap, facing: left, seconds: 6, permanent: true}
  - {id: nut, fit: brass nut, to: tap, seconds: 2}
  - {id: torque, use: small spanner, to: tighten, on: brass nut, setting: 12 Nm, seconds: 13}
  - {id: refit, fit: handle, to: tap, facing: left, seconds: 2}
  - {id: screw, fit: M5 screw, to: tap, seconds: 1}
  - {id: restore, turn_on: water valve, seconds: 5, permanent: true}
safety:
  - {keep: water valve, state: off, during: [unscrew], danger: hot water could spray out}
