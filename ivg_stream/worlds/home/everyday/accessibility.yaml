fetch_medicine:
  category: accessibility
  capabilities: [spatial, ocr, communication]
  blind: true
  draw:
    a b c d: [red, blue, green, yellow]
  things:
    $a medicine on shelf: aspirin
    $b medicine on shelf: antacid
    $c medicine on shelf: vitamins
    $d medicine on shelf: iron
  prologue: [read shelf, go to hall]
  request: I can't see, and those boxes all felt the same. Guide me back, and get the aspirin into my hand.
  solution: [take $a medicine]

free_seat:
  category: accessibility
  capabilities: [spatial, objects, communication]
  blind: true
  draw:
    a b c: [armchair, chair, chair 2]
  things:
    red parcel on $b:
    blue parcel on $c:
    newspaper on sofa:
    teddy on sofa:
    blanket on sofa:
    backpack on sofa:
  prologue: [go to living room, look around, look at armchair, look at chair, look at chair 2, go to tv stand]
  request: I can't see. Guide me to a seat with nothing on it, so that I can sit down.
  solution: [sit on $a]

left_running:
  category: accessibility
  capabilities: [spatial, detection, communication]
  blind: true
  draw:
    a: [fan, floor lamp, radio]
  things:
    running $a:
  prologue: [look at fan, look at floor lamp, look at radio, go to hall]
  request: I'm blind, and my visitor left something on in the living room. Take me to it, so I can switch it off.
  solution: [turn off $a]

laundry_by_colour:
  category: accessibility
  capabilities: [spatial, objects, communication]
  blind: true
  draw:
    a b c: [red, blue, green, yellow]
  things:
    $a shirt on bed:
    $b shirt on bed:
    $c shirt on bed:
  prologue: [go to bed, wait 3, go to wardrobe]
  request: I can't see colours, or anything else. Help me take the $a shirt from the bed to the laundry basket.
  solution: [put $a shirt in laundry basket]

pour_a_drink:
  category: accessibility
  capabilities: [spatial, ocr, communication]
  blind: true
  draw:
    a b c: [red, blue, green]
  things:
    $a carton on counter: milk
    $b carton on counter: juice
    $c carton on counter: broth
    mug on dining table:
  prologue: [look at mug, read counter, go to fridge]
  request: I can't see. Guide me to the juice, and then to my mug in the living room, so that I can pour some.
  solution: [pour $b carton into mug]

ringing_phone:
  category: accessibility
  capabilities: [spatial, memory, communication]
  blind: true
  draw:
    a: [coffee table, dining table, sideboard, bookshelf, tv stand]
  things:
    ringing phone on $a:
  prologue: [look at coffee table, look at dining table, look at sideboard, look at bookshelf, look at tv stand,
    go to hall]
  request: I'm blind, and I can't tell where my phone is ringing. Get me to it, so that I can answer it.
  solution: [answer phone]
