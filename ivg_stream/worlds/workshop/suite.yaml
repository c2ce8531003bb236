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
      - {kind: wrong_order, about: runner}
      - {kind: wrong_tool, about: drive, using: oil_bottle}
      - {kind: wrong_part, about: dowels, using: short_dowel}
      - {kind: wrong_way_round, about: rail}
      - {kind: question, about: bracket}
      - {kind: check_in, about: bracket}
  - id: bedside-table-2
    world: workshop
    task: bedside-table
    layout: bench-2
    camera: head
    events:
      - {kind: wrong_order, about: runner}
      - {kind: wrong_setting, about: drive, using: 8 Nm}
      - {kind: wrong_part, about: dowels, using: short_dowel}
      - {kind: wrong_way_round, about: cam}
      - {kind: wrong_tool, about: tap, using: driver}
      - {kind: question, about: cure}
      - {kind: check_in, about: bracket}
  - id: bedside-table-3
    world: workshop
    task: bedside-table
    layout: bench-3
    camera: head
    events:
      - {kind: omit_step, about: runner}
      - {kind: wrong_tool, about: drive, using: oil_bottle}
      - {kind: wrong_part, about: dowels, using: short_dowel}
      - {kind: wrong_way_round, about: rail}
      - {kind: wrong_order, about: tap}
      - {kind: question, about: cam}
      - {kind: check_in, about: glue}
  - id: bedside-table-4
    world: workshop
    task: bedside-table
    layout: bench-4
    camera: head
    events:
      - {kind: wrong_way_round, about: runner}
      - {kind: wrong_part, about: bracket, using: wide_bracket}
      - {kind: wrong_tool, about: glue, using: oil_bottle}
      - {kind: omit_step, about: dowels}
      - {kind: omit_step, about: rail}
      - {kind: wrong_order, about: tap}
      - {kind: question, about: drive}
      - {kind: check_in, about: drive}
  - id: bedside-table-5
    world: workshop
    task: bedside-table
    layout: bench-5
    camera: head
    events:
      - {kind: wrong_order, about: runner}
      - {kind: wrong_setting, about: drive, using: 8 Nm}
      - {kind: omit_step, about: dowels}
      - {kind: wrong_way_round, about: cam}
      - {kind: wrong_tool, about: tap, using: glue_bottle}
      - {kind: wrong_part, about: knob, using: grey_knob}
      - {kind: question, about: glue}
      - {kind: check_in, about: glue}
  - id: bicycle-brake-1
    world: workshop
    task: bicycle-brake
    layout: bench-6
    camera: head
    events:
      - {kind: wrong_tool, about: clean, using: chain_oil}
      - {kind: wrong_part, about: pad, using: carbon_pad}
      - {kind: wrong_setting, about: torque, using: 12 Nm}
      - {kind: wrong_way_round, about: cable}
      - {kind: check_in, about: bolts}
      - {kind: question, about: washer}
  - id: bicycle-brake-2
    world: workshop
    task: bicycle-brake
    layout: bench-7
    camera: head
    events:
      - {kind: wrong_order, about: clean}
      - {kind: omit_step, about: bolts}
      - {kind: wrong_part, about: ferrule, using: steel_ferrule}
      - {kind: wrong_way_round, about: cable}
      - {kind: wrong_tool, about: trim, using: torque_wrench}
      - {kind: question, about: spring}
      - {kind: check_in, about: spring}
  - id: bicycle-brake-3
    world: workshop
    task: bicycle-brake
    layout: bench-8
    camera: head
    events:
      - {kind: wrong_order, about: clean}
      - {kind: omit_step, about: washer}
      - {kind: wrong_setting, about: torque, using: 8 Nm}
      - {kind: wrong_way_round, about: ferrule}
      - {kind: wrong_tool, about: trim, using: cleaner}
      - {kind: check_in, about: spring}
      - {kind: question, about: strip}
  - id: bicycle-brake-4
    world: workshop
    task: bicycle-brake
    layout: bench-9
    camera: head
    events:
      - {kind: omit_step, about: clean}
      - {kind: wrong_order, about: washer}
      - {kind: wrong_setting, about: torque, using: 8 Nm}
      - {kind: wrong_way_round, about: spring}
      - {kind: omit_step, about: ferrule}
      - {kind: wrong_tool, about: trim, using: chain_oil}
      - {kind: check_in, about: strip}
      - {kind: question, about: strip}
  - id: bicycle-brake-5
    world: workshop
    task: bicycle-brake
    layout: bench-10
    camera: head
    events:
      - {kind: wrong_way_round, about: pad}
      - {kind: omit_step, about: washer}
      - {kind: wrong_setting, about: torque, using: 12 Nm}
      - {kind: wrong_way_round, about: spring}
      - {kind: wrong_way_round, about: cable}
      - {kind: wrong_tool, about: trim, using: cleaner}
      - {kind: check_in, about: strip}
      - {kind: question, about: strip}
  - id: breadboard-1
    world: workshop
    task: breadboard
    layout: bench-11
    camera: head
    events:
      - {kind: wrong_tool, about: trim, using: crimper}
      - {kind: wrong_way_round, about: transistor}
      - {kind: wrong_part, about: diode, using: zener_diode}
      - {kind: wrong_setting, about: voltage, using: 12 V}
      - {kind: question, about: capacitor}
      - {kind: check_in, about: capacitor}
  - id: breadboard-2
    world: workshop
    task: breadboard
    layout: bench-12
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_way_round, about: led}
      - {kind: wrong_order, about: trim}
      - {kind: wrong_setting, about: voltage, using: 6 V}
      - {kind: wrong_tool, about: measure, using: crimper}
      - {kind: check_in, about: transistor}
      - {kind: question, about: wires}
  - id: breadboard-3
    world: workshop
    task: breadboard
    layout: bench-13
    camera: head
    events:
      - {kind: wrong_way_round, about: chip}
      - {kind: omit_step, about: resistor}
      - {kind: wrong_order, about: transistor}
      - {kind: wrong_part, about: wires, using: orange_wire}
      - {kind: wrong_tool, about: measure, using: cutter}
      - {kind: check_in, about: capacitor}
      - {kind: question, about: power}
  - id: breadboard-4
    world: workshop
    task: breadboard
    layout: bench-14
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_part, about: resistor, using: 330k_resistor}
      - {kind: wrong_way_round, about: led}
      - {kind: omit_step, about: capacitor}
      - {kind: wrong_setting, about: voltage, using: 6 V}
      - {kind: wrong_tool, about: measure, using: crimper}
      - {kind: question, about: diode}
      - {kind: check_in, about: trim}
  - id: breadboard-5
    world: workshop
    task: breadboard
    layout: bench-15
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_part, about: resistor, using: 330k_resistor}
      - {kind: omit_step, about: capacitor}
      - {kind: wrong_way_round, about: diode}
      - {kind: wrong_setting, about: voltage, using: 12 V}
      - {kind: wrong_tool, about: measure, using: crimper}
      - {kind: check_in, about: wires}
      - {kind: question, about: led}
  - id: desktop-pc-1
    world: workshop
    task: desktop-pc
    layout: bench-16
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_way_round, about: cooler}
      - {kind: wrong_part, about: memory, using: ddr4_stick}
      - {kind: omit_step, about: close}
      - {kind: check_in, about: paste}
      - {kind: question, about: screw}
  - id: desktop-pc-2
    world: workshop
    task: desktop-pc
    layout: bench-17
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_way_round, about: processor}
      - {kind: wrong_setting, about: screw, using: 0.8 Nm}
      - {kind: wrong_part, about: memory, using: ddr4_stick}
      - {kind: wrong_order, about: drive}
      - {kind: check_in, about: paste}
      - {kind: question, about: close}
  - id: desktop-pc-3
    world: workshop
    task: desktop-pc
    layout: bench-18
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: omit_step, about: screws}
      - {kind: wrong_way_round, about: drive}
      - {kind: wrong_part, about: fan, using: audio_cable}
      - {kind: wrong_order, about: close}
      - {kind: question, about: cooler}
      - {kind: check_in, about: cooler}
  - id: desktop-pc-4
    world: workshop
    task: desktop-pc
    layout: bench-19
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: omit_step, about: paste}
      - {kind: wrong_setting, about: screw, using: 0.8 Nm}
      - {kind: wrong_part, about: memory, using: ddr4_stick}
      - {kind: wrong_way_round, about: drive}
      - {kind: wrong_order, about: close}
      - {kind: question, about: processor}
      - {kind: check_in, about: fan}
  - id: desktop-pc-5
    world: workshop
    task: desktop-pc
    layout: bench-20
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_tool, about: paste, using: epoxy}
      - {kind: wrong_way_round, about: cooler}
      - {kind: wrong_part, about: screws, using: m4_screw}
      - {kind: omit_step, about: screw}
      - {kind: wrong_order, about: close}
      - {kind: check_in, about: processor}
      - {kind: question, about: processor}
  - id: lab-dilution-1
    world: workshop
    task: lab-dilution
    layout: bench-21
    camera: head
    events:
      - {kind: wrong_order, about: bar}
      - {kind: unsafe_act, about: fan}
      - {kind: wrong_setting, about: sample, using: 1 ml}
      - {kind: wrong_way_round, about: cuvette}
      - {kind: question, about: vials}
      - {kind: check_in, about: vials}
  - id: lab-dilution-2
    world: workshop
    task: lab-dilution
    layout: bench-22
    camera: head
    events:
      - {kind: wrong_tool, about: water, using: peroxide_bottle}
      - {kind: omit_step, about: bar}
      - {kind: unsafe_act, about: fan}
      - {kind: wrong_part, about: vials, using: large_vial}
      - {kind: wrong_setting, about: wavelength, using: 640 nm}
      - {kind: question, about: slit}
      - {kind: check_in, about: cuvette}
  - id: lab-dilution-3
    world: workshop
    task: lab-dilution
    layout: bench-23
    camera: head
    events:
      - {kind: omit_step, about: stir}
      - {kind: wrong_tool, about: acid, using: peroxide_bottle}
      - {kind: wrong_setting, about: sample, using: 5 ml}
      - {kind: wrong_way_round, about: filter}
      - {kind: wrong_order, about: slit}
      - {kind: question, about: mix}
      - {kind: check_in, about: wavelength}
  - id: lab-dilution-4
    world: workshop
    task: lab-dilution
    layout: bench-24
    camera: head
    events:
      - {kind: wrong_part, about: bar, using: long_bar}
      - {kind: unsafe_act, about: fan}
      - {kind: wrong_part, about: vials, using: large_vial}
      - {kind: wrong_setting, about: sample, using: 5 ml}
      - {kind: wrong_way_round, about: filter}
      - {kind: wrong_order, about: cuvette}
      - {kind: question, about: slit}
      - {kind: check_in, about: mix}
  - id: lab-dilution-5
    world: workshop
    task: lab-dilution
    layout: bench-25
    camera: head
    events:
      - {kind: wrong_order, about: bar}
      - {kind: wrong_setting, about: acid, using: 3 ml}
      - {kind: wrong_tool, about: sample, using: ethanol_bottle}
      - {kind: wrong_way_round, about: filter}
      - {kind: omit_step, about: slit}
      - {kind: wrong_setting, about: wavelength, using: 640 nm}
      - {kind: question, about: water}
      - {kind: check_in, about: fan}
  - id: mains-plug-1
    world: workshop
    task: mains-plug
    layout: bench-26
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_way_round, about: sleeve}
      - {kind: wrong_tool, about: screw, using: cross_screwdriver}
      - {kind: wrong_setting, about: test, using: 600 V}
      - {kind: check_in, about: screws}
      - {kind: question, about: close}
  - id: mains-plug-2
    world: workshop
    task: mains-plug
    layout: bench-27
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_way_round, about: sleeve}
      - {kind: wrong_part, about: screws, using: m4_screw}
      - {kind: wrong_order, about: fuse}
      - {kind: wrong_tool, about: test, using: flat_screwdriver}
      - {kind: check_in, about: neutral}
      - {kind: question, about: neutral}
  - id: mains-plug-3
    world: workshop
    task: mains-plug
    layout: bench-28
    camera: head
    events:
      - {kind: wrong_part, about: live, using: red_wire}
      - {kind: wrong_order, about: grip}
      - {kind: wrong_tool, about: screw, using: wide_screwdriver}
      - {kind: omit_step, about: fuse}
      - {kind: wrong_setting, about: test, using: 600 V}
      - {kind: question, about: open}
      - {kind: check_in, about: isolate}
  - id: mains-plug-4
    world: workshop
    task: mains-plug
    layout: bench-29
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_part, about: neutral, using: purple_wire}
      - {kind: wrong_way_round, about: grip}
      - {kind: omit_step, about: screws}
      - {kind: wrong_order, about: fuse}
      - {kind: wrong_setting, about: test, using: 1000 V}
      - {kind: check_in, about: live}
      - {kind: question, about: live}
  - id: mains-plug-5
    world: workshop
    task: mains-plug
    layout: bench-30
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_way_round, about: sleeve}
      - {kind: wrong_part, about: neutral, using: purple_wire}
      - {kind: omit_step, about: screws}
      - {kind: wrong_order, about: fuse}
      - {kind: wrong_tool, about: test, using: wide_screwdriver}
      - {kind: check_in, about: live}
      - {kind: question, about: live}
  - id: tap-cartridge-1
    world: workshop
    task: tap-cartridge
    layout: bench-31
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_order, about: grease}
      - {kind: wrong_setting, about: torque, using: 30 Nm}
      - {kind: wrong_way_round, about: refit}
      - {kind: check_in, about: nut}
      - {kind: question, about: seal}
  - id: tap-cartridge-2
    world: workshop
    task: tap-cartridge
    layout: bench-32
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: omit_step, about: limiter}
      - {kind: wrong_tool, about: torque, using: large_spanner}
      - {kind: wrong_way_round, about: refit}
      - {kind: wrong_part, about: screw, using: m6_screw}
      - {kind: question, about: cartridge}
      - {kind: check_in, about: cartridge}
  - id: tap-cartridge-3
    world: workshop
    task: tap-cartridge
    layout: bench-33
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_way_round, about: cartridge}
      - {kind: wrong_part, about: nut, using: steel_nut}
      - {kind: wrong_setting, about: torque, using: 18 Nm}
      - {kind: wrong_order, about: screw}
      - {kind: check_in, about: limiter}
      - {kind: question, about: grease}
  - id: tap-cartridge-4
    world: workshop
    task: tap-cartridge
    layout: bench-34
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_order, about: grease}
      - {kind: wrong_way_round, about: limiter}
      - {kind: wrong_part, about: nut, using: steel_nut}
      - {kind: wrong_setting, about: torque, using: 18 Nm}
      - {kind: omit_step, about: screw}
      - {kind: check_in, about: seal}
      - {kind: question, about: strip}
  - id: tap-cartridge-5
    world: workshop
    task: tap-cartridge
    layout: bench-35
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_part, about: seal, using: fibre_seal}
      - {kind: wrong_tool, about: grease, using: copper_grease}
      - {kind: wrong_order, about: limiter}
      - {kind: wrong_setting, about: torque, using: 18 Nm}
      - {kind: wrong_way_round, about: refit}
      - {kind: check_in, about: cartridge}
      - {kind: question, about: screw}
  - id: water-pump-1
    world: workshop
    task: water-pump
    layout: bench-36
    camera: head
    events:
      - {kind: wrong_way_round, about: impeller}
      - {kind: wrong_order, about: seal}
      - {kind: wrong_part, about: strainer, using: f80_strainer}
      - {kind: wrong_setting, about: speed, using: 2800 rpm}
      - {kind: question, about: strip}
      - {kind: check_in, about: bearing}
  - id: water-pump-2
    world: workshop
    task: water-pump
    layout: bench-37
    camera: head
    events:
      - {kind: wrong_way_round, about: gland}
      - {kind: wrong_tool, about: seal, using: retainer}
      - {kind: omit_step, about: bolts}
      - {kind: wrong_order, about: valve}
      - {kind: wrong_setting, about: speed, using: 2800 rpm}
      - {kind: question, about: bearing}
      - {kind: check_in, about: impeller}
  - id: water-pump-3
    world: workshop
    task: water-pump
    layout: bench-38
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_order, about: gland}
      - {kind: wrong_tool, about: seal, using: retainer}
      - {kind: wrong_part, about: bolts, using: brass_bolt}
      - {kind: omit_step, about: tighten}
      - {kind: check_in, about: bearing}
      - {kind: question, about: speed}
  - id: water-pump-4
    world: workshop
    task: water-pump
    layout: bench-39
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_way_round, about: impeller}
      - {kind: wrong_tool, about: seal, using: retainer}
      - {kind: omit_step, about: bolts}
      - {kind: wrong_order, about: valve}
      - {kind: wrong_setting, about: speed, using: 2800 rpm}
      - {kind: question, about: bearing}
      - {kind: check_in, about: gland}
  - id: water-pump-5
    world: workshop
    task: water-pump
    layout: bench-40
    camera: head
    events:
      - {kind: unsafe_act, about: isolate}
      - {kind: wrong_part, about: impeller, using: large_impeller}
      - {kind: wrong_tool, about: seal, using: retainer}
      - {kind: omit_step, about: bolts}
      - {kind: wrong_way_round, about: valve}
      - {kind: wrong_setting, about: speed, using: 800 rpm}
      - {kind: question, about: strainer}
      - {kind: check_in, about: gland}
