# The words that every procedure shares. Its own names are added to these.
things:
  bench: [workbench, table, desk]
  tray: [bin, rack, shelf]
  arrow: [orientation, polarity, direction]
  setting: [dial, display, value, reading, torque, voltage, volume, temperature, speed, range, pressure,
    wavelength, volt, newton metre, newton meter]
  part: [piece, component]
  tool: []
  power: [mains, electricity, switch]
  lid: [cover]

verbs:
  use: [go with, go for, choose, select, try, switch to, change to, swap to, stick with]
  take: [pick up, pick, fetch, grab, get, reach for, find, hold, bring]
  put: [fit, place, install, insert, attach, mount, add, seat, plug in, plug, connect, slide, push, press, drop in,
    put in, put on, thread, screw in, refit, reinstall, lay, slot, snap, clip, position, load, goes]
  work: [tighten, loosen, fasten, torque, drive, apply, secure, wipe, clean, coat, grease, glue, spread, spray, pour]
  remove: [take off, take out, pull, pull out, pull off, lift off, lift out, detach, undo, unscrew, extract, back out]
  return: [put back, put away, put down, set down, set aside, put aside, drop, discard, throw away, let go]
  flip: [turn around, turn round, turn over, rotate, reverse, spin, invert, reorient, flip around, flip over, turn]
  point: [face, orient, aim]
  read: [say, display, indicate]
  set: [dial, dial in, reset, turn (to), put (setting)]
  adjust: [change, lower, raise, reduce, increase, decrease, turn down, turn up, correct, fix, swap, replace,
    exchange, switch, swap out, dial down, dial back, back off]
  turn_on: [turn on, switch on, power on, power up, turn back on, switch back on, energise, energize]
  turn_off: [turn off, switch off, shut off, shut down, power off, power down, kill, cut (power), unplug, isolate,
    disconnect, cut off]
  open: [open up, uncover]
  close: [shut, close up]
  wait: [wait for, let, allow, give time, start (timer), run (timer)]
  look: [look at, glance]
  check: [inspect, verify, double check, examine, watch, confirm]
  show: [hold up, let me see, bring closer]
  finish: [complete, finish up, wrap up]

states:
  reversed: [backwards, backward, back to front, upside down, flipped, inverted, wrong way round, wrong way around,
    off (arrow)]
  misset: [too high, too low, too much, too little, too fast, too slow, too hot, too tight]
  missing: [one short, too few]
  unready: [not ready, wet, loose, too soon]
  done: [fitted, installed, attached, tightened, finished, ready, seated, dry, cured]
  "on": [live, powered, running, energised, energized, plugged in, still on, switched on, turned on]
  "off": [switched off, turned off, unpowered, dead]
  open: [ajar]
  closed: [shut]

hazards: [reversed, misset, unready, "on"]
