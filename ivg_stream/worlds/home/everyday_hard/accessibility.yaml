evening_pills:
  category: accessibility
  capabilities: [spatial, ocr, communication]
  blind: true
  draw:
    a b c d e f: [first, second, third, fourth, fifth, sixth]
  things:
    note on desk: Tonight / iron / 5 mg
    $a medicine on shelf: iron / 5 mg
    $b medicine on shelf: iron / 15 mg
    $c medicine on shelf: iron / 50 mg
    $d medicine on shelf: zinc / 50 mg
    $e medicine on shelf: zinc / 5 mg
    $f medicine on shelf: zinc / 15 mg
  prologue: [read note, go to second medicine, look at second medicine, go to fifth medicine, look at fifth medicine,
    go to filing cabinet]
  request: I can't see, and my lift leaves in 35 seconds. Get tonight's medicine into my hand.
  deadline: 35
  solution: [take $a medicine]

before_it_rings_off:
  category: accessibility
  capabilities: [spatial, memory, communication]
  blind: true
  draw:
    a b c: [coffee table, dining table, sideboard, bookshelf, tv stand]
  things:
    ringing phone on $a:
    remote on $b:
    wallet on $c:
  prologue: [look at coffee table, look at dining table, look at sideboard, look at bookshelf, look at tv stand,
    go to sofa]
  request: I'm blind, and my phone rings off in 45 seconds. Get me to it, so that I can answer it.
  deadline: 45
  solution: [answer phone]

my_own_glass:
  category: accessibility
  capabilities: [spatial, memory, communication]
  blind: true
  draw:
    a b c d e f: [first, second, third, fourth, fifth, sixth]
  things:
    6 x filled glass on counter:
    red bottle on counter: gin
  prologue: [look at counter, pour red bottle into $b glass, pour red bottle into $c glass,
    pour red bottle into $d glass, pour red bottle into $e glass, pour red bottle into $f glass,
    put red bottle on counter, go to fridge]
  request: I can't see, and mine is the one with no gin. Get it into my hand within 35 seconds, before the toast.
  deadline: 35
  solution: [take $a glass]
