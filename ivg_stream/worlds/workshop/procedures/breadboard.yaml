title: wire a blinking light on a breadboard
fixtures:
  breadboard: {shape: board, size: [54, 34, 1.5], colour: white, also: [board]}
  power supply: {size: [22, 16, 8], colour: blue, switch: on, settings: [3 V, 5 V, 6 V, 12 V], also: [PSU]}
parts:
  single timer: {shape: chip, colour: black, label: "555", also: [chip, IC]}
  dual timer: {like: single timer, label: "556", also: [chip, IC]}
  330R resistor: {shape: resistor, colour: beige, label: 330R}
  330k resistor: {like: 330R resistor, label: 330k}
  LED: {shape: cylinder, size: [5, 5, 4], colour: red, also: [light]}
  47uF capacitor: {shape: cylinder, size: [6, 6, 3], colour: purple, label: 47uF, also: [cap]}
  47nF capacitor: {like: 47uF capacitor, label: 47nF, also: [cap]}
  NPN transistor: {shape: box, size: [7, 5, 2.5], colour: black, label: BC547, also: [NPN]}
  PNP transistor: {like: NPN transistor, label: BC557, also: [PNP]}
  signal diode: {shape: rod, size: [9, 2.5, 2.5], colour: orange, label: "4148"}
  zener diode: {like: signal diode, label: "4748", also: [zener]}
  red wire: {shape: wire, colour: red, also: [jumper]}
  orange wire: {like: red wire, colour: orange, also: [jumper]}
tools:
  multimeter: {shape: box, size: [13, 7, 3], colour: yellow, settings: [2 V, 20 V, 200 V, 10 A], also: [meter]}
  cutter: {shape: pliers, colour: red, label: C170, also: [pliers]}
  crimper: {like: cutter, label: C178, also: [pliers]}
steps:
  - {id: isolate, turn_off: power supply}
  - {id: chip, fit: single timer, to: breadboard, facing: left, seconds: 6}
  - {id: resistor, fit: 330R resistor, to: breadboard, count: 2, seconds: 1.5}
  - {id: led, fit: LED, to: breadboard, facing: right, seconds: 1.5}
  - {id: trim, use: cutter, to: trim, on: LED, seconds: 13}
  - {id: capacitor, fit: 47uF capacitor, to: breadboard, facing: left, seconds: 2}
  - {id: transistor, fit: NPN transistor, to: breadboard, facing: right, seconds: 5}
  - {id: diode, fit: signal diode, to: breadboard, facing: left, seconds: 1.5}
  - {id: wires, fit: red wire, to: breadboard, count: 2, seconds: 1}
  - {id: voltage, set: power supply, to: 5 V}
  - {id: power, turn_on: power supply, seconds: 5, permanent: true}
  - {id: measure, use: multimeter, to: measure, on: LED, setting: 20 V, seconds: 13}
safety:
  - {keep: power supply, state: off, during: [chip], danger: the chip could burn out}
