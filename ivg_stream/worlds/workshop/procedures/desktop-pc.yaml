title: upgrade a desktop computer
fixtures:
  case: {size: [44, 32, 5], colour: black, lid: closed, also: [computer, PC, motherboard]}
  power supply: {size: [18, 14, 8], colour: grey, switch: on, also: [PSU]}
parts:
  i7 processor: {shape: chip, colour: green, label: i7, also: [CPU, chip]}
  i5 processor: {like: i7 processor, label: i5, also: [CPU, chip]}
  cooler: {shape: box, size: [10, 8, 3], also: [heatsink]}
  M3 screw: {shape: screw, label: M3}
  M4 screw: {like: M3 screw, label: M4}
  DDR5 stick: {shape: plate, size: [12, 4, 1], colour: blue, label: DDR5, also: [RAM, memory]}
  DDR4 stick: {like: DDR5 stick, label: DDR4, also: [RAM, memory]}
  2TB drive: {shape: plate, size: [11, 5, 1], colour: purple, label: 2TB, also: [SSD]}
  1TB drive: {like: 2TB drive, label: 1TB, also: [SSD]}
  fan cable: {shape: wire, colour: yellow}
  audio cable: {like: fan cable, colour: orange}
tools:
  thermal paste: {shape: pipette, colour: grey, label: TIM, also: [tube]}
  epoxy: {like: thermal paste, label: EPX, also: [glue, tube]}
  PH2 screwdriver: {shape: screwdriver, colour: red, label: PH2, settings: [0.2 Nm, 0.6 Nm, 0.8 Nm], also: [driver]}
  PZ2 screwdriver: {like: PH2 screwdriver, label: PZ2, also: [driver]}
steps:
  - {id: isolate, turn_off: power supply}
  - {id: open, open: case, seconds: 6}
  - {id: processor, fit: i7 processor, to: case, facing: left, seconds: 6, permanent: true}
  - {id: paste, use: thermal paste, to: coat, on: i7 processor, seconds: 13}
  - {id: cooler, fit: cooler, to: case, facing: right, seconds: 6, permanent: true}
  - {id: screws, fit: M3 screw, to: case, count: 2, seconds: 1}
  - {id: screw, use: PH2 screwdriver, to: tighten, on: M3 screw, setting: 0.6 Nm, seconds: 13}
  - {id: memory, fit: DDR5 stick, to: case, count: 2, facing: left, seconds: 1.5}
  - {id: drive, fit: 2TB drive, to: case, facing: right, seconds: 2}
  - {id: fan, fit: fan cable, to: case, seconds: 1}
  - {id: close, close: case, seconds: 2}
  - {id: boot, turn_on: power supply, seconds: 5, permanent: true}
safety:
  - {keep: power supply, state: off, during: [open], danger: you could get a shock}
