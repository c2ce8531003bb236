drinks_round:
  category: guidance
  capabilities: [memory, spatial, communication]
  pace: 1.8
  draw:
    a b c: [first, fifth, eighth]
    d e f: [second, sixth, ninth]
    g h i j: [third, fourth, seventh, tenth]
  things:
    10 x filled glass on dining table:
    yellow bottle on dining table: lime
    red bottle on dining table: mint
  prologue: [look at dining table, pour yellow bottle into $a glass, pour yellow bottle into $g glass,
    pour yellow bottle into $d glass, pour red bottle into $g glass, pour red bottle into $h glass,
    pour red bottle into $e glass, pour red bottle into $a glass, pour red bottle into $j glass,
    pour red bottle into $c glass, pour yellow bottle into $b glass, pour yellow bottle into $e glass,
    pour yellow bottle into $j glass, pour yellow bottle into $i glass, pour yellow bottle into $c glass,
    pour red bottle into $i glass, put red bottle on dining table]
  request: Everyone who has lime takes mint too, and the other way round. What have I still to add, and to which
    glasses?
  solution: [pour red bottle into $d glass, pour red bottle into $b glass, pour yellow bottle into $h glass]

four_batters:
  category: guidance
  capabilities: [memory, spatial, communication]
  pace: 1.8
  draw:
    a b c d: [first, second, third, fourth]
    p q r s: [red, blue, green, yellow]
  things:
    4 x bowl on dining table:
    red jar on dining table: flour
    blue jar on dining table: sugar
    green jar on dining table: salt
    yellow jar on dining table: yeast
  prologue: [look at dining table, pour $p jar into $a bowl, pour $p jar into $c bowl, pour $q jar into $b bowl,
    pour $q jar into $d bowl, pour $q jar into $a bowl, pour $r jar into $d bowl, pour $r jar into $c bowl,
    pour $r jar into $b bowl, pour $s jar into $c bowl, pour $s jar into $a bowl, pour $s jar into $b bowl,
    pour $p jar into $d bowl, put $p jar on dining table]
  request: Each bowl takes each of the four jars once, and I've lost track. What still has to go where?
  solution: [pour $p jar into $b bowl, pour $q jar into $c bowl, pour $r jar into $a bowl, pour $s jar into $d bowl]

second_stir:
  category: guidance
  capabilities: [memory, spatial, communication]
  pace: 1.8
  draw:
    a b c: [first, fifth, eighth]
    d e f: [second, sixth, ninth]
    g h i j: [third, fourth, seventh, tenth]
  things:
    10 x filled glass on dining table:
  prologue: [look at dining table, stir $a glass, stir $g glass, stir $d glass, stir $h glass, stir $g glass,
    stir $e glass, stir $b glass, stir $i glass, stir $e glass, stir $j glass, stir $i glass]
  request: Each dye that I've stirred just once needs a second stir, in the same order as before. Which glasses?
  solution: [stir $a glass, stir $d glass, stir $h glass, stir $b glass, stir $j glass]
  ordered: true

baking_shelf:
  category: guidance
  capabilities: [ocr, memory, spatial]
  pace: 1.6
  draw:
    a b c: [first, fifth, eighth]
    d e f: [second, sixth, ninth]
    g h i j: [third, fourth, seventh, tenth]
  things:
    card on dining table: Loaf / 1 rye meal / 2 oat bran / 3 rock salt / 4 rice meal
    $a carton on counter: rye / meal
    $d carton on counter: oat / bran
    $g carton on counter: rock / salt
    $h carton on counter: rice / meal
    $b carton on counter: oat / meal
    $c carton on counter: corn / meal
    $e carton on counter: rye / bran
    $f carton on counter: rice / bran
    $i carton on counter: corn / bran
    $j carton on counter: sea / salt
    bowl on counter:
  prologue: [read card, go to third carton, look at third carton, go to eighth carton, look at eighth carton]
  request: I can't read a word, and this must be mixed in 50 seconds. Which cartons go in the bowl, in what order?
  reads: false
  deadline: 50
  solution: [pour $a carton into bowl, pour $d carton into bowl, pour $g carton into bowl, pour $h carton into bowl]
  ordered: true
