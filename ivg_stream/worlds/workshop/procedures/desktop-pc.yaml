title: upgrade a desktop computer
fixtures:
  case: {size: [42, 30, 5], colour: black, lid: closed, also: [computer, PC, motherboard]}
  power supply: {size: [18, 14, 8], colour: grey, switch: on, also: [PSU]}
parts:
  processor: {shape: chip, colour: green, also: [CPU, chip]}
  cooler: {shape: box, size: [10, 8, 3], also: [heatsink, fan]}
  DDR5 stick: {shape: plate, size: [12, 4, 1], colour: blue, label: DDR5, also: [RAM, memory]}
  DDR4 stick: {like: DDR5 stick, label: DDR4, also: [RAM, memory]}
  fan cable: {shape: wire, colour: yellow}
  audio cable: {like: fan cable, colour: orange}
tools:
  thermal paste: {shape: pipette, colour: grey, label: TIM}
  epoxy: {like: thermal paste, label: EPX, also: [glue]}
  screwdriver: {shape: screwdriver, colour: red, settings: [0.2 Nm, 0.6 Nm, 2 Nm], also: [driver]}
steps:
  - {id: isolate, turn_off: power supply}
  - {id: open, open: case, seconds: 12}
  - {id: processor, fit: processor, to: case, facing: left, seconds: 9, permanent: true}
  - {id: paste, use: thermal paste, to: coat, on: processor, seconds: 15}
  - {id: cooler, fit: cooler, to: case, facing: right, seconds: 2}
  - {id: screw, use: screwdriver, to: tighten, on: cooler, setting: 0.6 Nm, seconds: 18}
  - {id: memory, fit: DDR5 stick, to: case, count: 2, seconds: 3}
  - {id: fan, fit: fan cable, to: case, seconds: 1}
  - {id: close, close: case, seconds: 2}
  - {id: boot, turn_on: power supply, seconds: 5, permanent: true}
safety:
  - {keep: power supply, state: off, during: [open], danger: you could get a shock}
