recipe_card:
  category: guidance
  capabilities: [ocr, memory, communication]
  draw:
    a b c d e: [red jar | flour, blue jar | sugar, green jar | oats, yellow jar | cocoa, purple jar | raisins]
  things:
    card on sideboard: Biscuits / 1 $a2 / 2 $b2 / 3 $c2 / 4 stir
    $a on counter: $a2
    $b on counter: $b2
    $c on counter: $c2
    $d on counter: $d2
    $e on counter: $e2
    bowl on counter:
  prologue: [read card, read counter]
  request: I've already forgotten what that recipe said. Talk me through it, one step at a time.
  solution: [pour $a into bowl, pour $b into bowl, pour $c into bowl, stir bowl]
  ordered: true

stool_kit:
  category: guidance
  capabilities: [ocr, objects, communication]
  draw:
    a b c d e: [red, blue, green, yellow, purple]
  things:
    card on coffee table: Fit legs / 1 $a / 2 $b / 3 $c / 4 $d
    seat on dining table:
    $a leg on dining table:
    $b leg on dining table:
    $c leg on dining table:
    $d leg on dining table:
    $e leg on dining table:
  prologue: [read card, go to dining table, wait 2]
  request: I'm putting this stool together, and the legs have to go on in order. Guide me?
  solution: [attach $a leg to seat, attach $b leg to seat, attach $c leg to seat, attach $d leg to seat]
  ordered: true

toy_train:
  category: guidance
  capabilities: [ocr, objects, communication]
  draw:
    a b c d: [red, blue, green, yellow]
  things:
    train on armchair:
    $a wagon on sideboard: first
    $b wagon on sideboard: second
    $c wagon on sideboard: third
    $d wagon on sideboard: spare
  prologue: [look at train, read sideboard]
  request: I can't make out these tags without my glasses. Help me attach the wagons to the train in the right order.
  reads: false
  solution: [attach $a wagon to train, attach $b wagon to train, attach $c wagon to train]
  ordered: true

moving_day:
  category: guidance
  capabilities: [ocr, spatial, communication]
  draw:
    a b c: [desk, bed, counter, sofa, dresser]
  things:
    red parcel on hall table: $a
    blue parcel on hall table: $b
    green parcel on hall table: $c
  prologue: [read hall table]
  request: Each of these parcels says where it goes, but I haven't got my glasses. Tell me where to put them.
  reads: false
  solution: [put red parcel on $a, put blue parcel on $b, put green parcel on $c]

start_up_order:
  category: guidance
  capabilities: [ocr, memory, objects]
  draw:
    a b: [lamp, printer, heater, laptop, tablet]
  things:
    note on shelf: Switch on / 1 $a / 2 $b
    laptop on desk:
    tablet on desk:
  prologue: [read note, go to desk, wait 1]
  request: The electrician said to switch two things on in a set order. Which was it again?
  solution: [turn on $a, turn on $b]
  ordered: true
