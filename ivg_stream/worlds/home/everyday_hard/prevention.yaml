missed_a_dose:
  category: prevention
  capabilities: [memory, spatial, proactivity]
  pace: 1.6
  draw:
    a b c: [first, fourth, eighth]
    d e f g h: [second, third, fifth, sixth, seventh]
  things:
    8 x cactus on dining table:
    bottle on dining table: plant / food
  request: Each cactus gets some plant food. When I say I'm done, tell me at once if I've missed one, and which.
  routine: [look at dining table, pour bottle into $a cactus, pour bottle into $h cactus, pour bottle into $d cactus,
    pour bottle into $g cactus, pour bottle into $b cactus, pour bottle into $e cactus, pour bottle into $h cactus,
    pour bottle into $c cactus, pour bottle into $f cactus]
  glances: false
  last_words: That's all eight.
  exit: [put bottle on dining table, wait 1]
  solution: [pour bottle into $g cactus]

on_and_off:
  category: prevention
  capabilities: [detection, memory, proactivity]
  pace: 1.8
  draw:
    a b c d: [kettle, toaster, coffee maker, blender, rice cooker, microwave]
  things: {bag on counter: }
  request: I'm trying out these appliances. When I say that's the lot, tell me at once if one is on, and which.
  routine: [turn on $b, turn on $c, turn on $a, turn off $b, turn on $d, turn off $c, turn on $b, turn off $a,
    turn off $d, turn off $b, go to counter]
  glances: false
  last_words: That's the lot.
  exit: [wait 1, take bag]
  solution: [turn off $a]

packing_list:
  category: prevention
  capabilities: [ocr, memory, objects, proactivity]
  pace: 1.6
  draw:
    p q: [red, blue, green]
    a b c d: [gloves, socks, scarf, towel]
  things:
    open suitcase:
    note on nightstand: Pack / $p $a + $q $b + $p $c + $q $d
    $p gloves on bed:
    $p socks on bed:
    $p scarf on bed:
    $p towel on bed:
    $q gloves on bed:
    $q socks on bed:
    $q scarf on bed:
    $q towel on bed:
  request: I'm packing from my list. When I say I've finished, tell me at once if something is missing, and what.
  routine: [read note, put $q $b in suitcase, put $p $a in suitcase, put $p $c in suitcase, put $q $d in suitcase]
  glances: false
  last_words: All packed.
  exit: [wait 2, close suitcase]
  solution: [put $p $a in suitcase]

wrong_strength:
  category: prevention
  capabilities: [ocr, memory, proactivity]
  pace: 1.6
  draw:
    a b c d e f: [red, blue, green, yellow, purple, orange]
  things:
    note on filing cabinet: Gran needs / hydralazine / 25 mg
    $a medicine on shelf: hydralazine / 25 mg
    $b medicine on shelf: hydroxyzine / 25 mg
    $c medicine on shelf: hydralazine / 2.5 mg
    $d medicine on shelf: hydroxyzine / 2.5 mg
    $e medicine on shelf: hydralazine / 50 mg
    $f medicine on shelf: hydroxyzine / 50 mg
    bag on desk:
  request: I'm taking Gran her pills, without my glasses. When I say I've got them, tell me at once if it's the wrong
    box, and which is right.
  reads: false
  routine: [read note, turn on lamp, read shelf, take $b medicine, go to desk]
  last_words: Got them.
  exit: [wait 1, put $b medicine in bag]
  solution: [take $a medicine]
