title: replace a dimmer
fixtures:
  wall box: {size: [32, 22, 4], colour: white, lid: closed}
  breaker: {size: [14, 12, 6], colour: grey, switch: on}
parts:
  old dimmer: {shape: box, colour: brown, fitted_to: wall box}
  LED dimmer: {shape: box, colour: blue, label: LED}
  halogen dimmer: {like: LED dimmer, label: HAL}
  screw: {shape: screw}
  knob: {mesh: knob.gltf, size: [6, 6, 4]}
tools:
  driver: {shape: screwdriver, colour: red, settings: [0.2 Nm, 0.5 Nm, 2 Nm]}
steps:
  - {id: isolate, turn_off: breaker}
  - {id: open, open: wall box, seconds: 8}
  - {id: strip, remove: old dimmer}
  - {id: dimmer, fit: LED dimmer, to: wall box, facing: left, seconds: 7}
  - {id: screws, fit: screw, to: wall box, count: 2, seconds: 2}
  - {id: tighten, use: driver, to: tighten, on: screw, setting: 0.5 Nm, seconds: 10}
  - {id: knob, fit: knob, to: wall box}
  - {id: close, close: wall box}
  - {id: restore, turn_on: breaker, seconds: 5, permanent: true}
safety:
  - {keep: breaker, state: off, during: [open], danger: you could get a shock}
