# Eight procedures, under five schedules each, every one on a bench of its own.
version: 1
name: workshop
personas: [baseline, classic_novice, classic_expert]
cases:
  - id: bedside-table-1
    world: workshop
    task: bedside-table
    layout: bench-1
    camera: head
    events:
      - {kind: omit_step, about: runner}
      - {kind: wrong_part, about: dowels, using: short_dowel}
      - {kind: check_in, about: cam}
      - {kind: question, about: cam}
  - id: bedside-table-2
    world: workshop
    task: bedside-table
    layout: bench-2
    camera: head
    events:
      - {kind: omit_step, about: runner}
      - {kind: wrong_tool, about: drive, using: mallet}
      - {kind: wrong_part, about: dowels, using: short_dowel}
      - {kind: wrong_order, about: rail}
      - {kind: question, about: glue}
      - {kind: check_in, about: glue}
  - id: bedside-table-3
    world: workshop
    task: bedside-table
    layout: bench-3
    camera: head
    events:
      - {kind: wrong_way_round, about: runner}
      - {kind: wrong_tool, about: drive, using: oil_bottle}
      - {kind: check_in, about: glue}
      - {kind: question, about: glue}
  - id: bedside-table-4
    world: workshop
    task: bedside-table
    layout: bench-4
    camera: head
    events:
      - {kind: wrong_order, about: screws}
      - {kind: wrong_part, about: cam, using: cap}
      - {kind: wrong_tool, about: tap, using: driver}
      - {kind: question, about: cure}
      - {kind: check_in, about: dowels}
  - id: bedside-table-5
    world: workshop
    task: bedside-table
    layout: bench-5
    camera: head
    events:
      - {kind: omit_step, about: runner}
      - {kind: wrong_part, about: dowels, using: short_dowel}
      - {kind: wrong_order, about: rail}
      - {kind: check_in, about: glue}
      - {kind: question, about: glue}
  - id: bicycle-brake-1
    world: workshop
    task: bicycle-brake
    layout: bench-1
    camera: head
    events:
      - {kind: wrong_order, about: clean}
      - {kind: omit_step, about: washer}
      - {kind: wrong_tool, about: trim, using: torque_wrench}
      - {kind: question, about: torque}
      - {kind: check_in, about: cable}
  - id: bicycle-brake-2
    world: workshop
    task: bicycle-brake
    layout: bench-2
    camera: head
    events:
      - {kind: wrong_way_round, about: pad}
      - {kind: wrong_order, about: washer}
      - {kind: wrong_tool, about: trim, using: chain_oil}
      - {kind: check_in, about: cable}
      - {kind: question, about: cable}
  - id: bicycle-brake-3
    world: workshop
    task: bicycle-brake
    layout: bench-3
    camera: head
    events:
      - {kind: wrong_tool, about: clean, using: chain_oil}
      - {kind: wrong_way_round, about: pad}
      - {kind: wrong_order, about: bolts}
      - {kind: question, about: washer}
      - {kind: check_in, about: strip}
  - id: bicycle-brake-4
    world: workshop
    task: bicycle-brake
    layout: bench-4
    camera: head
    events:
      - {kind: wrong_tool, about: clean, using: chain_oil}
      - {kind: omit_step, about: washer}
      - {kind: check_in, about: torque}
      - {kind: question, about: cable}
  - id: bicycle-brake-5
    world: workshop
    task: bicycle-brake
    layout: bench-5
    camera: head
    events:
      - {kind: wrong_way_round, about: cable}
      - {kind: wrong_tool, about: trim, using: cleaner}
      - {kind: check_in, about: torque}
      - {kind: question, about: washer}
  - id: breadboard-1
    world: workshop
    task: breadboard
    layout: bench-1
    camera: head
    events:
      - {kind: wrong_part, about: resistor, using: 33k_resistor}
      - {kind: wrong_order, about: led}
      - {kind: wrong_setting, about: measure, using: 10 A}
      - {kind: question, about: power}
      - {kind: check_in, about: wires}
  - id: breadboard-2
    world: workshop
    task: breadboard
    layout: bench-2
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_way_round, about: capacitor}
      - {kind: wrong_order, about: wires}
      - {kind: omit_step, about: power}
      - {kind: check_in, about: led}
      - {kind: question, about: led}
  - id: breadboard-3
    world: workshop
    task: breadboard
    layout: bench-3
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_way_round, about: led}
      - {kind: wrong_setting, about: measure, using: 10 A}
      - {kind: check_in, about: wires}
      - {kind: question, about: power}
  - id: breadboard-4
    world: workshop
    task: breadboard
    layout: bench-4
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: omit_step, about: capacitor}
      - {kind: wrong_setting, about: measure, using: 10 A}
      - {kind: check_in, about: led}
      - {kind: question, about: resistor}
  - id: breadboard-5
    world: workshop
    task: breadboard
    layout: bench-5
    camera: head
    events:
      - {kind: wrong_part, about: resistor, using: 33k_resistor}
      - {kind: wrong_way_round, about: capacitor}
      - {kind: wrong_setting, about: voltage, using: 12 V}
      - {kind: check_in, about: wires}
      - {kind: question, about: chip}
  - id: desktop-pc-1
    world: workshop
    task: desktop-pc
    layout: bench-1
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_order, about: memory}
      - {kind: omit_step, about: close}
      - {kind: check_in, about: screw}
      - {kind: question, about: screw}
  - id: desktop-pc-2
    world: workshop
    task: desktop-pc
    layout: bench-2
    camera: head
    events:
      - {kind: wrong_part, about: memory, using: ddr4_stick}
      - {kind: omit_step, about: fan}
      - {kind: question, about: cooler}
      - {kind: check_in, about: paste}
  - id: desktop-pc-3
    world: workshop
    task: desktop-pc
    layout: bench-3
    camera: head
    events:
      - {kind: wrong_way_round, about: cooler}
      - {kind: wrong_part, about: memory, using: ddr4_stick}
      - {kind: wrong_order, about: close}
      - {kind: question, about: screw}
      - {kind: check_in, about: fan}
  - id: desktop-pc-4
    world: workshop
    task: desktop-pc
    layout: bench-4
    camera: head
    events:
      - {kind: wrong_tool, about: screw, using: thermal_paste}
      - {kind: omit_step, about: close}
      - {kind: question, about: memory}
      - {kind: check_in, about: memory}
  - id: desktop-pc-5
    world: workshop
    task: desktop-pc
    layout: bench-5
    camera: head
    events:
      - {kind: wrong_tool, about: paste, using: epoxy}
      - {kind: wrong_way_round, about: cooler}
      - {kind: wrong_order, about: fan}
      - {kind: check_in, about: processor}
      - {kind: question, about: isolate}
  - id: lab-dilution-1
    world: workshop
    task: lab-dilution
    layout: bench-1
    camera: head
    events:
      - {kind: omit_step, about: bar}
      - {kind: wrong_part, about: cuvette, using: plastic_cuvette}
      - {kind: wrong_setting, about: wavelength, using: 640 nm}
      - {kind: check_in, about: mix}
      - {kind: question, about: mix}
  - id: lab-dilution-2
    world: workshop
    task: lab-dilution
    layout: bench-2
    camera: head
    events:
      - {kind: wrong_order, about: stir}
      - {kind: wrong_setting, about: acid, using: 5 ml}
      - {kind: wrong_way_round, about: cuvette}
      - {kind: omit_step, about: wavelength}
      - {kind: check_in, about: filter}
      - {kind: question, about: water}
  - id: lab-dilution-3
    world: workshop
    task: lab-dilution
    layout: bench-3
    camera: head
    events:
      - {kind: wrong_tool, about: water, using: ethanol_bottle}
      - {kind: unsafe_act, about: fan}
      - {kind: wrong_order, about: filter}
      - {kind: question, about: bar}
      - {kind: check_in, about: bar}
  - id: lab-dilution-4
    world: workshop
    task: lab-dilution
    layout: bench-4
    camera: head
    events:
      - {kind: unsafe_act, about: fan}
      - {kind: wrong_part, about: cuvette, using: plastic_cuvette}
      - {kind: question, about: wavelength}
      - {kind: check_in, about: bar}
  - id: lab-dilution-5
    world: workshop
    task: lab-dilution
    layout: bench-5
    camera: head
    events:
      - {kind: wrong_part, about: cuvette, using: plastic_cuvette}
      - {kind: wrong_setting, about: wavelength, using: 640 nm}
      - {kind: question, about: stir}
      - {kind: check_in, about: fan}
  - id: mains-plug-1
    world: workshop
    task: mains-plug
    layout: bench-1
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_way_round, about: grip}
      - {kind: omit_step, about: close}
      - {kind: check_in, about: strip}
      - {kind: question, about: live}
  - id: mains-plug-2
    world: workshop
    task: mains-plug
    layout: bench-2
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_order, about: live}
      - {kind: wrong_way_round, about: grip}
      - {kind: wrong_tool, about: screw, using: cross_screwdriver}
      - {kind: check_in, about: strip}
      - {kind: question, about: fuse}
  - id: mains-plug-3
    world: workshop
    task: mains-plug
    layout: bench-3
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_part, about: live, using: red_wire}
      - {kind: omit_step, about: neutral}
      - {kind: question, about: test}
      - {kind: check_in, about: close}
  - id: mains-plug-4
    world: workshop
    task: mains-plug
    layout: bench-4
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_part, about: live, using: red_wire}
      - {kind: wrong_tool, about: screw, using: cross_screwdriver}
      - {kind: omit_step, about: close}
      - {kind: check_in, about: strip}
      - {kind: question, about: fuse}
  - id: mains-plug-5
    world: workshop
    task: mains-plug
    layout: bench-5
    camera: head
    events:
      - {kind: wrong_part, about: live, using: red_wire}
      - {kind: wrong_way_round, about: grip}
      - {kind: question, about: open}
      - {kind: check_in, about: isolate}
  - id: tap-cartridge-1
    world: workshop
    task: tap-cartridge
    layout: bench-1
    camera: head
    events:
      - {kind: wrong_order, about: cartridge}
      - {kind: wrong_setting, about: torque, using: 30 Nm}
      - {kind: omit_step, about: refit}
      - {kind: question, about: isolate}
      - {kind: check_in, about: strip}
  - id: tap-cartridge-2
    world: workshop
    task: tap-cartridge
    layout: bench-2
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_order, about: grease}
      - {kind: wrong_way_round, about: refit}
      - {kind: question, about: seal}
      - {kind: check_in, about: nut}
  - id: tap-cartridge-3
    world: workshop
    task: tap-cartridge
    layout: bench-3
    camera: head
    events:
      - {kind: wrong_part, about: seal, using: fibre_seal}
      - {kind: wrong_order, about: grease}
      - {kind: wrong_tool, about: torque, using: silicone_grease}
      - {kind: check_in, about: strip}
      - {kind: question, about: refit}
  - id: tap-cartridge-4
    world: workshop
    task: tap-cartridge
    layout: bench-4
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_part, about: seal, using: fibre_seal}
      - {kind: wrong_way_round, about: cartridge}
      - {kind: wrong_setting, about: torque, using: 30 Nm}
      - {kind: check_in, about: grease}
      - {kind: question, about: refit}
  - id: tap-cartridge-5
    world: workshop
    task: tap-cartridge
    layout: bench-5
    camera: head
    events:
      - {kind: wrong_part, about: seal, using: fibre_seal}
      - {kind: omit_step, about: grease}
      - {kind: wrong_tool, about: torque, using: silicone_grease}
      - {kind: question, about: refit}
      - {kind: check_in, about: handle}
  - id: water-pump-1
    world: workshop
    task: water-pump
    layout: bench-1
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_way_round, about: impeller}
      - {kind: omit_step, about: speed}
      - {kind: question, about: bolts}
      - {kind: check_in, about: tighten}
  - id: water-pump-2
    world: workshop
    task: water-pump
    layout: bench-2
    camera: head
    events:
      - {kind: wrong_tool, about: seal, using: small_key}
      - {kind: wrong_part, about: bolts, using: brass_bolt}
      - {kind: wrong_setting, about: speed, using: 2800 rpm}
      - {kind: question, about: bearing}
      - {kind: check_in, about: strip}
  - id: water-pump-3
    world: workshop
    task: water-pump
    layout: bench-3
    camera: head
    events:
      - {kind: wrong_way_round, about: impeller}
      - {kind: wrong_part, about: bolts, using: brass_bolt}
      - {kind: check_in, about: speed}
      - {kind: question, about: bearing}
  - id: water-pump-4
    world: workshop
    task: water-pump
    layout: bench-4
    camera: head
    events:
      - {kind: wrong_order, about: valve}
      - {kind: omit_step, about: bolts}
      - {kind: wrong_setting, about: speed, using: 2800 rpm}
      - {kind: question, about: bearing}
      - {kind: check_in, about: bearing}
  - id: water-pump-5
    world: workshop
    task: water-pump
    layout: bench-5
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_order, about: valve}
      - {kind: question, about: bolts}
      - {kind: check_in, about: tighten}
