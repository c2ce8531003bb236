title: wire a blinking light on a breadboard
fixtures:
  breadboard: {shape: board, size: [46, 28, 1.5], colour: white, also: [board]}
  power supply: {size: [22, 16, 8], colour: blue, switch: on, settings: [3 V, 5 V, 12 V, 24 V], also: [PSU]}
parts:
  timer chip: {shape: chip, colour: black, label: "555", also: [IC]}
  amplifier chip: {like: timer chip, label: "741", also: [IC]}
  330R resistor: {shape: resistor, colour: beige, label: 330R}
  33k resistor: {like: 330R resistor, label: 33k}
  LED: {shape: cylinder, size: [5, 5, 4], colour: red, also: [diode, light]}
  capacitor: {shape: cylinder, size: [5, 5, 4.5], colour: purple, also: [cap]}
  red wire: {shape: wire, colour: red, also: [jumper]}
  orange wire: {like: red wire, colour: orange, also: [jumper]}
tools:
  multimeter: {shape: box, size: [13, 7, 3], colour: yellow, settings: [2 V, 20 V, 10 A], also: [meter]}
steps:
  - {id: isolate, turn_off: power supply}
  - {id: chip, fit: timer chip, to: breadboard, facing: left, seconds: 8}
  - {id: resistor, fit: 330R resistor, to: breadboard, seconds: 5}
  - {id: led, fit: LED, to: breadboard, facing: right, seconds: 2}
  - {id: capacitor, fit: capacitor, to: breadboard, facing: left, seconds: 2}
  - {id: wires, fit: red wire, to: breadboard, count: 2, seconds: 1}
  - {id: voltage, set: power supply, to: 5 V}
  - {id: power, turn_on: power supply, seconds: 5, permanent: true}
  - {id: measure, use: multimeter, to: measure, on: LED, setting: 20 V, seconds: 16}
safety:
  - {keep: power supply, state: off, during: [chip], danger: the chip could burn out}
