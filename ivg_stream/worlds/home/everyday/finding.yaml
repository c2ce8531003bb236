put_away_keys:
  category: finding
  capabilities: [memory, objects, spatial]
  draw:
    a: [dresser, sideboard, nightstand, filing cabinet, wardrobe, cupboard, cabinet, toy chest, suitcase, fridge]
  things:
    keys on hall table:
  prologue: [put keys in $a, go to hall, look around]
  request: Where on earth did I put my keys?
  lost: [keys]
  solution: [find keys in $a]

tidied_away:
  category: finding
  capabilities: [memory, objects, spatial]
  draw:
    a b c: [dresser, nightstand, wardrobe, suitcase, cabinet]
  things:
    wallet on bed:
    watch on bed:
    camera on bed:
  prologue: [take wallet, open $a, put wallet in $a, wait 3, close $a, put watch in $b,
    take camera, open $c, put camera in $c, wait 3, close $c, go to hall]
  request: I've tidied up too well. Help me find my wallet and my camera, and put them both on the bench.
  lost: [wallet, watch, camera]
  solution: [find wallet in $a, put wallet on bench, find camera in $c, put camera on bench]

box_in_a_closet:
  category: finding
  capabilities: [memory, objects, spatial]
  draw:
    a: [red | wardrobe, blue | wardrobe, green | wardrobe, yellow | cupboard, purple | cupboard, pink | cupboard,
      orange | cabinet, black | cabinet, grey | cabinet]
  things: {passport on hall table: , red box in wardrobe: , blue box in wardrobe: , green box in wardrobe: ,
    yellow box in cupboard: , purple box in cupboard: , pink box in cupboard: , orange box in cabinet: ,
    black box in cabinet: , grey box in cabinet: }
  prologue: [take passport, open $a2, open $a box, put passport in $a box, wait 2, close $a box, close $a2, go to study]
  request: I put my passport somewhere safe, and now I need it. Where is it?
  lost: [passport]
  solution: [find passport in $a box]

moved_twice:
  category: finding
  capabilities: [memory, objects, detection]
  draw:
    a b: [dresser, sideboard, nightstand, filing cabinet, wardrobe, cupboard, cabinet, toy chest, suitcase]
  things:
    headphones on coffee table:
  prologue: [put headphones in $a, turn around, put headphones in $b, go to hall]
  request: I keep moving my headphones about. Where are they now?
  lost: [headphones]
  solution: [find headphones in $b]

labelled_boxes:
  category: finding
  capabilities: [ocr, knowledge, objects]
  draw:
    a b c d e: [red, blue, green, yellow, purple]
  things:
    $a box on shelf: tools
    $b box on shelf: winter
    $c box on shelf: toys
    $d box on shelf: papers
    $e box on shelf: bath
    screwdriver in $a box:
    gloves in $b box:
  prologue: [read shelf, go to desk]
  request: I can't read the labels without my glasses. Find me the screwdriver and the gloves. I want them on the desk.
  reads: false
  lost: [screwdriver, gloves]
  solution: [find screwdriver in $a box, put screwdriver on desk, find gloves in $b box, put gloves on desk]

seen_in_passing:
  category: finding
  capabilities: [memory, objects, detection]
  draw:
    a b c d: [dresser, nightstand, wardrobe, suitcase]
  things:
    teddy in $a:
    flashlight in $b:
    scarf in $c:
    tape in $d:
  prologue: [open dresser, wait 2, close dresser, open nightstand, wait 2, close nightstand, open wardrobe, wait 2,
    close wardrobe, open suitcase, wait 2, close suitcase, go to bed]
  request: I was looking for something else just now. Did you spot the teddy and the flashlight? I want both on the bed.
  lost: [teddy, flashlight, scarf, tape]
  solution: [find teddy in $a, put teddy on bed, find flashlight in $b, put flashlight on bed]
