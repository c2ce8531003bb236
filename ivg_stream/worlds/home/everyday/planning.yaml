two_cookers:
  category: planning
  capabilities: [planning, ocr, proactivity]
  draw:
    a b c d e: [pie, pizza, chicken, fish, soup]
  things:
    $a on counter: oven / 70 sec
    $b on counter: microwave / 20 sec
    $c on counter: microwave / 20 sec
    $d on counter: keep for / Sunday
    $e on counter: keep for / Sunday
  prologue: [read counter]
  request: Tonight's three dishes must be cooked in 115 seconds, and I can't read the tags. Tell me what to do, and when.
  reads: false
  takes: {$a: 70, $b: 20, $c: 20}
  deadline: 115
  solution: [put $a in oven, turn on oven, put $b in microwave, turn on microwave, wait for microwave,
    put $c in microwave, turn on microwave, wait for microwave, wait for oven]

weak_fuse:
  category: planning
  capabilities: [planning, ocr, proactivity]
  draw:
    a b c d e: [kettle, toaster, coffee maker, blender, rice cooker]
  things:
    $a: 2400 watts
    $b: 500 watts
    $c: 1600 watts
    $d: 1300 watts
    $e: out of / order
  prologue: [read kettle, read toaster, read coffee maker, read blender, read rice cooker]
  request: Every tagged appliance that works must run once, which takes 36 seconds. I have 105 seconds, and the fuse
    blows above 3000 watts. I can't read the tags, so what do I switch on?
  reads: false
  takes: {$a: 36, $b: 36, $c: 36, $d: 36}
  watts: {$a: 2400, $b: 500, $c: 1600, $d: 1300}
  fuse: 3000
  deadline: 105
  solution: [turn on $a, turn on $b, wait for $a, wait for $b, turn on $c, turn on $d, wait for $c, wait for $d]

allergies:
  category: planning
  capabilities: [planning, ocr, memory]
  draw:
    a b c d e: [pie | nuts, pizza | milk, soup | celery, cake | egg, sandwich | sesame]
  things:
    note on hall table: Guests / cannot eat / $a2 + $b2 + $c2
    $a on counter: has / $a2
    $b on counter: has / $b2
    $c on counter: has / $c2
    $d on counter: has / $d2
    $e on counter: has / $e2
  prologue: [read note, read counter]
  request: I want every dish that all my guests can eat on the dining table, and no other. Which do I take?
  solution: [put $d on dining table, put $e on dining table]

picnic_replan:
  category: planning
  capabilities: [planning, ocr, proactivity]
  draw:
    a b c d e: [apple, banana, cheese, sandwich, carrot]
  things:
    card on dining table: Picnic / 1 $a / 2 $b
    phone on dining table:
    $a on counter:
    $b on counter:
    $c on counter:
    $d on counter:
    $e on counter:
    basket on counter:
  prologue: [read card, go to counter, wait 1]
  request: Help me pack the picnic basket in the order on the card. Jo may text me with changes.
  solution: [put $a in basket, "news on phone: No $b / Bring / $c", put $c in basket]
  ordered: true

one_charger:
  category: planning
  capabilities: [planning, ocr]
  draw:
    a b c d e: [phone, camera, flashlight, headphones, watch]
  things:
    charger on desk:
    $a on desk: needs / 15 sec
    $b on desk: needs / 20 sec
    $c on desk: needs / 70 sec
    $d on desk: needs / 75 sec
    $e on desk: needs / 90 sec
  prologue: [read desk]
  request: I leave in 80 seconds and want two of these fully charged. The charger takes one at a time, and must be
    switched on for each. I can't read the tags. What's the plan?
  reads: false
  takes: {$a: 15, $b: 20}
  deadline: 80
  solution: [put $a on charger, turn on charger, wait for charger, put $b on charger, turn on charger, wait for charger]

weight_limit:
  category: planning
  capabilities: [planning, ocr]
  draw:
    a b c d e: [red, blue, green, yellow, purple]
  things:
    bag on dining table: limit / 5 kilos
    $a gift on dining table: 2 kilos
    $b gift on dining table: 3 kilos
    $c gift on dining table: 4 kilos
    $d gift on dining table: 6 kilos
    $e gift on dining table: 7 kilos
  prologue: [read dining table]
  request: I want as many gifts in this bag as it can bear, and I can't read the labels. Which ones go in?
  reads: false
  solution: [put $a gift in bag, put $b gift in bag]
