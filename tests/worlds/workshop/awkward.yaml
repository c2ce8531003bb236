# Uses what the built-in procedures do not: shared and large parts, free order, tall fixtures, settings in words.
title: Service a coffee machine
fixtures:
  Machine: {size: [30, 24, 18], colour: red, lid: closed, switch: on, settings: [cold, warm, hot, steam]}
  drip-tray stand: {shape: cylinder, size: [16, 16, 28]}
  base plate: {label: B1}
parts:
  old filter: {like: new filter, colour: brown, fitted_to: machine}
  new filter: {shape: cylinder, colour: white}
  O-ring: {shape: ring, size: [3, 3, 0.5], colour: black}
  big panel: {shape: plate, size: [38, 28, 1], colour: green, label: FRONT}
  back panel: {like: big panel, label: BACK}
  screw: {shape: screw}
tools:
  brush: {shape: rod, colour: blue}
  P200: {shape: pipette, label: P200, settings: [50 ul, 100 ul, 200 ul]}
  P20: {like: P200, label: P20}
steps:
  - {turn_off: machine}
  - {open: machine}
  - {remove: old filter}
  - {use: brush, on: machine, to: Scrub out}
  - {use: brush, on: base plate}
  - {fit: new filter, to: machine, facing: left}
  - {fit: screw, to: machine, count: 2}
  - {fit: screw, to: base plate, count: 4, seconds: 1}
  - {fit: o-ring, to: drip-tray stand, after: []}
  - {fit: big panel, to: base plate, facing: right}
  - {use: P200, on: O-ring, to: wet, setting: 100ul}
  - {use: P200, on: O-ring, to: wet, setting: 200 ul}
  - {close: machine}
  - {set: machine, to: warm}
  - {wait: 5}
  - {wait: 6}
  - {turn_on: machine}
  - {set: machine, to: hot}
safety:
  - {keep: machine, state: off, during: [2, 4]}
  - {keep: machine, state: closed, during: [17]}
