title: renew a bicycle's brake
fixtures:
  caliper: {shape: box, size: [42, 26, 4], colour: grey, also: [brake]}
  lever: {shape: box, size: [26, 18, 3], colour: white}
  wheel: {shape: wheel, size: [28, 28, 3]}
parts:
  worn pad: {shape: box, size: [10, 5, 2], colour: brown, fitted_to: caliper}
  new pad: {shape: box, size: [10, 5, 2], colour: black, label: R55A}
  carbon pad: {like: new pad, label: R55C}
  thin washer: {shape: ring, label: W1}
  thick washer: {like: thin washer, label: W2}
  M5 bolt: {shape: screw, label: M5, also: [screw]}
  M6 bolt: {like: M5 bolt, label: M6, also: [screw]}
  soft spring: {shape: spring, colour: green, label: S3}
  stiff spring: {like: soft spring, label: S8}
  brass ferrule: {shape: cylinder, size: [5, 5, 3], colour: gold}
  steel ferrule: {like: brass ferrule, colour: silver}
  cable: {shape: wire, colour: red}
  E16 cap: {shape: rod, size: [7, 2.5, 2.5], colour: blue, label: E16, also: [end cap]}
  E12 cap: {like: E16 cap, label: E12, also: [end cap]}
tools:
  torque wrench: {shape: wrench, colour: blue, settings: [2 Nm, 6 Nm, 8 Nm, 12 Nm]}
  cleaner: {shape: bottle, colour: white, label: IPA, also: [alcohol, bottle]}
  chain oil: {like: cleaner, label: OIL, also: [bottle]}
  cutter: {shape: pliers, colour: red, also: [pliers]}
steps:
  - {id: strip, remove: worn pad, seconds: 2}
  - {id: clean, use: cleaner, to: clean, on: wheel, seconds: 13}
  - {id: pad, fit: new pad, to: caliper, facing: left, seconds: 2}
  - {id: washer, fit: thin washer, to: caliper, seconds: 1}
  - {id: bolts, fit: M5 bolt, to: caliper, count: 2, seconds: 1.5}
  - {id: torque, use: torque wrench, to: tighten, on: M5 bolt, setting: 6 Nm, seconds: 13}
  - {id: spring, fit: soft spring, to: caliper, facing: right, seconds: 1.5}
  - {id: ferrule, fit: brass ferrule, to: lever, facing: left, seconds: 6, permanent: true}
  - {id: cable, fit: cable, to: caliper, facing: right, seconds: 2}
  - {id: trim, use: cutter, to: trim, on: cable, seconds: 5}
  - {id: crimp, fit: E16 cap, to: lever, seconds: 5, permanent: true}
