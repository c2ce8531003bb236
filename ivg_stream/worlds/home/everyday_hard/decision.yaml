safe_to_drink:
  category: decision
  capabilities: [memory, spatial, ocr, knowledge]
  pace: 1.8
  draw:
    a b c: [first, fifth, eighth]
    d e f: [second, sixth, ninth]
    g h i j: [third, fourth, seventh, tenth]
  things:
    10 x filled glass on dining table:
    red bottle on dining table: gin
    blue bottle on dining table: tonic
    green bottle on dining table: vodka
  prologue: [look at dining table, pour blue bottle into $a glass, pour blue bottle into $h glass,
    pour blue bottle into $d glass, pour blue bottle into $g glass, pour blue bottle into $b glass,
    pour blue bottle into $i glass, pour blue bottle into $e glass, pour red bottle into $h glass,
    pour red bottle into $f glass, pour red bottle into $e glass, pour red bottle into $c glass,
    pour green bottle into $d glass, pour green bottle into $j glass, pour green bottle into $i glass,
    pour green bottle into $c glass, put green bottle on dining table]
  request: The drivers want tonic, with no alcohol in it. Which glasses will do? I'll stir only those.
  solution: [stir $a glass, stir $g glass, stir $b glass]

wiped_or_not:
  category: decision
  capabilities: [memory, spatial, detection]
  pace: 1.8
  draw:
    a b c d e f: [first, second, third, fourth, fifth, sixth]
  things:
    6 x tin on shelf:
  prologue: [look at shelf, wipe $a tin, wipe $b tin, wipe $c tin, wipe $d tin, wipe $b tin, wipe $f tin, wipe $e tin,
    wipe $d tin, wipe $f tin]
  request: Each tin that I've wiped once needs a second wipe, and the rest must be left. Which do I wipe?
  solution: [wipe $a tin, wipe $c tin, wipe $e tin]

recalled_batches:
  category: decision
  capabilities: [ocr, memory, spatial]
  pace: 1.6
  draw:
    a b c: [first, fifth, eighth]
    d e f: [second, sixth, ninth]
    g h i j: [third, fourth, seventh, tenth]
  things:
    tablet on coffee table: Recalled / lot 3868 / lot 6383 / lot 8636
    $a carton on counter: lot / 3868
    $d carton on counter: lot / 6383
    $g carton on counter: lot / 8636
    $b carton on counter: lot / 3886
    $c carton on counter: lot / 6833
    $e carton on counter: lot / 8366
    $f carton on counter: lot / 3688
    $h carton on counter: lot / 6338
    $i carton on counter: lot / 8683
    $j carton on counter: lot / 6863
  prologue: [read tablet, go to third carton, look at third carton, go to eighth carton, look at eighth carton]
  request: I can't read these. The recalled cartons get poured into the sink, and I have 55 seconds. Which are they?
  reads: false
  deadline: 55
  solution: [pour $a carton into sink, pour $d carton into sink, pour $g carton into sink]
