tight_fuse:
  category: planning
  capabilities: [planning, ocr, proactivity]
  draw:
    a b c d e: [kettle, toaster, coffee maker, blender, rice cooker]
  things:
    $a: 1700 watts / 44 sec
    $b: 1300 watts / 16 sec
    $c: 1200 watts / 16 sec
    $d: 1900 watts / 14 sec
    $e: 1100 watts / 14 sec
  prologue: [read kettle, read toaster, read coffee maker, read blender, read rice cooker]
  request: All five tagged appliances must run once within 80 seconds, and the fuse blows above 3000 watts. I can't
    read the tags, so what do I switch on?
  reads: false
  takes: {$a: 44, $b: 16, $c: 16, $d: 14, $e: 14}
  watts: {$a: 1700, $b: 1300, $c: 1200, $d: 1900, $e: 1100}
  fuse: 3000
  deadline: 80
  solution: [turn on $a, turn on $b, wait for $b, turn on $c, wait for $c, wait for $a, turn on $d, turn on $e,
    wait for $d, wait for $e]

plant_doses:
  category: planning
  capabilities: [planning, memory, spatial]
  pace: 1.8
  draw:
    a b c h: [first, third, sixth, eighth]
    d e f g: [second, fourth, fifth, seventh]
  things:
    8 x cactus on dining table:
    jug on dining table: water
    bottle on dining table: plant / food
  prologue: [look at dining table, pour bottle into $a cactus, pour bottle into $h cactus, pour bottle into $g cactus,
    pour bottle into $f cactus, pour bottle into $d cactus, pour bottle into $e cactus, pour bottle into $c cactus,
    pour jug into $h cactus, pour jug into $b cactus, pour jug into $e cactus, pour jug into $c cactus,
    pour jug into $f cactus]
  request: A cactus that has had plant food needs water once, and the others must get no more. Which do I still water?
  solution: [pour jug into $a cactus, pour jug into $g cactus, pour jug into $d cactus]

even_lunches:
  category: planning
  capabilities: [planning, memory, spatial]
  pace: 1.8
  draw:
    a b c d e f: [first, second, third, fourth, fifth, sixth]
  things:
    6 x lunchbox on dining table:
    sandwich in $a lunchbox:
    apple in $a lunchbox:
    tomato in $a lunchbox:
    cheese in $b lunchbox:
    egg in $c lunchbox:
    lemon in $c lunchbox:
    banana in $d lunchbox:
    cucumber in $d lunchbox:
    carrot on dining table:
    spoon on dining table:
  prologue: [look at dining table, put tomato in $e lunchbox, put egg in $b lunchbox, put cucumber in $f lunchbox,
    put apple in $e lunchbox, put banana in $a lunchbox, put cheese in $d lunchbox, put lemon in $b lunchbox]
  request: The carrot goes in the empty lunchbox, and the spoon in the one with the cheese. The bus goes in 25
    seconds. Which are they?
  deadline: 25
  lost: [sandwich, apple, tomato, cheese, egg, lemon, banana, cucumber]
  solution: [put carrot in $c lunchbox, put spoon in $d lunchbox]

top_ups:
  category: planning
  capabilities: [planning, memory, spatial]
  pace: 1.8
  draw:
    a b c: [first, fifth, eighth]
    d e f: [second, sixth, ninth]
    g h i j: [third, fourth, seventh, tenth]
  things:
    10 x filled glass on counter:
    green bottle on counter: citric / acid
  prologue: [look at counter, pour green bottle into $a glass, pour green bottle into $g glass,
    pour green bottle into $d glass, pour green bottle into $h glass, pour green bottle into $g glass,
    pour green bottle into $e glass, pour green bottle into $b glass, pour green bottle into $d glass,
    pour green bottle into $i glass, pour green bottle into $c glass, pour green bottle into $b glass,
    pour green bottle into $j glass, pour green bottle into $i glass, pour green bottle into $j glass,
    pour green bottle into $c glass, put green bottle on counter]
  request: Every sample that I've started on must get the acid twice, and no more. Which have had it only once?
  solution: [pour green bottle into $a glass, pour green bottle into $h glass, pour green bottle into $e glass]
