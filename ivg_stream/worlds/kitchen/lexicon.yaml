# `phrase (a b)` has that meaning only in a clause that also holds the verb, state, thing or word a or b.
# Where two such phrases fit, the earlier one wins.
things:
  tomato: [roma, beefsteak, tomatoe]
  lettuce: [romaine, iceberg, greens, salad leaf, salad greens, leafy greens, leaf, salad (cut wash spoiled)]
  onion: [shallot, scallion]
  mushroom: [shroom, champignon, portobello, portabella, cremini, shiitake, porcini, fungi]
  cheese: [cheddar, mozzarella, mozz, parmesan, parm, swiss, gouda, provolone, brie, feta, gruyere, queso,
    pepper jack, monterey jack, dairy]
  bun: [bread, brioche, roll, bread roll, burger bun, hamburger bun, bap, burger roll]
  plate: [dish, platter, bowl, burger, hamburger, cheeseburger, salad, burrito, taco, sandwich, meal, pizza,
    order (serve), food (serve), burger (ready serve), hamburger (ready serve)]
  patty: [meat, beef, ground beef, minced beef, mince, ground meat, burger meat, hamburger meat, burger patty,
    hamburger patty, beef patty, pattie,
    burger (flip cook remove press smash pan stove grill raw done smoking burning burnt cooking unattended),
    hamburger (flip cook remove press smash pan stove grill raw done smoking burning burnt cooking unattended)]
  steak: [ribeye, rib eye, sirloin, t bone, filet mignon, beef steak, tenderloin, new york strip, porterhouse]
  fish: [salmon, cod, tilapia, tuna, trout, haddock, halibut, sea bass, seafood, fillet, filet, fish fillet,
    salmon steak, tuna steak]
  potato: [spud, tater, fries, french fry, chips, wedges, russet, tattie, potatoe, frys]
  rice: [basmati, grains, risotto]
  tortilla: [wrap, flatbread, taco shell, burrito wrap]
  egg: [yolk, omelette, omelet]
  salt: [seasoning (add take use put missing again forgot forget more enough), salt shaker, sodium]
  sugar: [sweetener, sweet stuff, sugar bowl]
  cumin: [cummin, ground cumin]
  curry: [curry powder]
  garlic: [garlic powder]
  ginger: [ground ginger]
  pepper: [black pepper, peppercorn]
  fennel: [fennel seed]
  chilli: [chili, chile, chilli powder, chili powder, chilli flakes, chili flakes]
  chervil: []
  chives: [chive]
  cloves: [ground cloves]
  sage: []
  mace: []
  pan: [skillet, frying pan, fry pan, frypan, saute pan, grill pan, wok, griddle, cast iron, nonstick]
  pot: [saucepan, sauce pan, stockpot, stock pot, dutch oven, cooking pot]
  fryer: [deep fryer, deep fat fryer, air fryer, frier, fry basket, frying basket, basket]
  oven: [broiler, toaster oven]
  stove: [burner, hob, cooktop, cook top, stovetop, stove top, range, cooker, hot plate, hotplate, gas, gas ring,
    ring, heat, flame, grill, heating element]
  board: [cutting board, chopping board, chopping block, cutting surface, butcher block]
  knife: [blade, cleaver, paring knife, chef knife, bread knife, steak knife, kitchen knife]
  sink: [tap, faucet, basin, water (turn_off turn_on running)]
  fridge: [refrigerator, freezer, cooler, icebox, chiller]
  bin: [trash, garbage, rubbish, trash can, garbage can, trashcan, dustbin, waste basket, wastebasket, compost]
  counter: [countertop, counter top, worktop, work surface, bench, workbench, table, island]
  pass: [hatch, serving hatch, serving window, service window, serving counter, pickup window, serving area]
  ticket: [order slip, order ticket, slip (look check show), docket, chit, order (look check show), order card]

verbs:
  take: [pick up, pick, fetch, grab, get, collect, retrieve, reach for, snag, hold, lift, gather, bring, find,
    go get, go grab, take out (fridge), get out (fridge), pull out (fridge), pull (fridge), bring out, hand]
  put: [place, set, lay, move, transfer, slide, pop, stick, load, carry, shift, position, rest (in on), stack,
    arrange, lower (in), drop (in on), toss (in on), throw (in on), get (in on), get in, put down (in on),
    set down (in on), lay down (in on), bring (to), take (to), tip, dump (in on), chuck (in on), slip, dunk,
    crack, plop, slap, pour, store, keep (in on), submerge, scrape,
    put back (pan pot oven fryer stove board), return (pan pot oven fryer stove), nestle]
  add: [season, top, sprinkle, salt, sugar, garnish, dust, drizzle, layer, spoon, scoop, ladle, include, spread,
    scatter, mix in, stir in, fold in, throw in, toss in, throw on, put on, finish with, top off, dress, fill,
    sweeten, shake, incorporate, hit with, apply, pile, tuck]
  use: [go with, go for, choose, opt for, stick with, stick to, switch to, change to, swap to, try, select,
    substitute, swap, switch, exchange, trade, sub, utilize]
  remove: [take off, take out, pull, pull out, pull off, get off, get out, lift off, lift out, move off,
    slide off, scoop out, fish out, rescue, save, drain, yank, pick off, pick out, scrape off, unload, extract,
    take from (pan pot oven fryer stove plate), move away, strain]
  return: [replace, put back, put away, take back, place back, set back, stow, pop back, bring back, refrigerate]
  drop: [put down, set down, set aside, put aside, lay down, let go, release, lay aside]
  discard: [throw away, throw out, toss, toss out, toss away, bin, trash, dump, chuck, ditch, scrap, get rid of,
    dispose of, dispose, empty, throw in (bin), toss in (bin), put in (bin), drop in (bin), pitch]
  cut: [chop, slice, dice, mince, shred, grate, julienne, halve, quarter, cube, carve, trim, peel, tear, split,
    prep, cut up, chop up]
  cook: [fry, grill, toast, boil, bake, heat, warm, saute, sear, roast, simmer, steam, brown, broil, poach,
    scramble, reheat, melt, caramelize, caramelise, crisp, deep fry, pan fry, stir fry, heat up, warm up, blanch,
    sizzle, char, sweat]
  flip: [turn over, flip over, turn, rotate, invert]
  stir: [mix, whisk, beat, toss (pan pot), agitate, fold, swirl, fluff, shake (pan pot fryer), move around]
  check: [check on, inspect, keep an eye on, keep eye on, watch, monitor, test, taste, verify, examine,
    double check, attend to, tend to, tend, see to, peek, pay attention, get back to, go back to, probe]
  look: [look at, glance, read, face, take a look, have a look, reread, review, turn toward, turn towards]
  show: [hold up, let me see, let me look, point at, display, bring closer, hold closer]
  serve: [deliver, send out, send, hand over, dish up, serve up, take (pass), bring (pass), carry (pass),
    put (pass), run (pass)]
  plate: [plate up, assemble, build, dish out]
  turn_on: [turn on, switch on, light, ignite, fire up, preheat, turn up, crank, crank up, power on, flick on,
    flip on (stove oven fryer), raise (stove), increase, start (stove oven fryer), put on (stove oven fryer)]
  turn_off: [turn off, switch off, shut off, shut down, turn down, kill, lower, reduce, power off, power down,
    cut off (stove), cut (stove), flick off, flip off, dial down, dial back, ease off, extinguish, unplug, put out,
    decrease, close (sink), shut (sink), bring down, knock down, stop (stove oven fryer sink)]
  open: [open up, pull open, uncover]
  close: [shut, push shut, cover, close up]
  wash: [rinse, clean, scrub, sanitize, sanitise, rinse off, wash off, wash up, soak, disinfect]
  wipe: [wipe down, wipe off, wipe up, dry, mop, mop up, clean up, pat, towel]
  go: [walk, head, step, come, run, hurry, go over, head over, move to, move over, get to, get over, return to,
    approach]
  wait: [wait for, let, leave, allow, rest, hang on, stay with, stay by, give time, give minute, give minutes, give seconds,
    give longer, give moment]
  start: [begin, get going on, get going, get started, get started on, start on, start with, move on to,
    move onto, proceed to, proceed with, work on, tackle, make, prepare, get ready, redo, remake, start over]
  finish: [complete, finish up, finish off, wrap up]

states:
  raw: [uncooked, undercooked, underdone, under cooked, pink, bloody, translucent, half cooked]
  done: [cooked, ready, golden, cooked through, browned, toasted, finished, crispy, tender, melted, brown,
    seared, fried, baked, boiled, flakes]
  smoking: [smoke, smoky, smokey, smolder, smoulder, fumes, overheat]
  burning: [burn, about to burn, scorch, on fire, catch fire, catching, in flames, ablaze, blacken, charring,
    overcook, turn black, go black, get dark, too dark, singe, flare]
  burnt: [burned, charred, scorched, blackened, overcooked, overdone, charcoal, black, cremated, incinerated]
  cooking: [frying, sizzling, simmering, boil, baking, grilling, toasting, heating, searing, browning, bubbling,
    roasting]
  unattended: [forgotten, unwatched, neglected, abandoned, unsupervised, left alone, walk away, nobody watching,
    no one watching]
  whole: [uncut, unsliced, unchopped, in one piece]
  cut: [chopped, sliced, diced, minced, shredded, grated]
  running: ["on (stove oven fryer sink)", lit, "going (stove oven fryer sink)"]
  "off": [unlit]
  open: [ajar]
  closed: [shut]
  hot: [scalding, scorching hot, searing hot, piping]
  cold: [frozen, chilled]
  clean: [washed, rinsed, spotless]
  dirty: [unwashed, filthy, soiled, grimy, greasy, contaminated, contaminate, contamination, unclean, stained,
    gritty, muddy, dirt, residue, unsanitary, raw juice, meat juice, grubby]
  spoiled: [spoilt, rotten, rotting, moldy, mouldy, mold, mould, slimy, expired, rancid, stale, wilted, go bad,
    gone off, smell off, look off, sour, fuzzy, fuzz, past its date, past its prime, out of date, sprouted, mushy,
    past its expiry, past its expiration, past its use, past their date, past its best, discolored, discoloured]
  overflowing: [overflow, boil over, bubble over, spill over, foam over, run over, overfilled, overfull, flood]
  empty: [boil dry, run dry]

hazards: [raw, smoking, burning, burnt, unattended, open, dirty, spoiled, overflowing]
