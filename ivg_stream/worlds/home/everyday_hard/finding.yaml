shell_game:
  category: finding
  capabilities: [memory, spatial, objects]
  pace: 1.6
  draw:
    a b c: [first, fifth, eighth]
    d e f: [second, sixth, ninth]
    g h i j: [third, fourth, seventh, tenth]
  things:
    10 x box on shelf:
    keys in $a box:
    watch in $d box:
    tape in $g box:
  prologue: [look at shelf, put keys in $h box, put watch in $b box, put tape in $e box, put keys in $g box,
    put tape in $i box, put watch in $e box]
  request: I've shuffled those boxes once too often. Find me the watch and the keys, and put them on the desk.
  lost: [keys, watch, tape]
  solution: [find watch in $e box, put watch on desk, find keys in $g box, put keys on desk]

seen_in_the_boxes:
  category: finding
  capabilities: [memory, spatial, objects]
  pace: 1.6
  draw:
    a b c h: [first, third, sixth, eighth]
    d e f g: [second, fourth, fifth, seventh]
  things:
    8 x box on shelf:
    red wallet in $a box:
    blue socks in $a box:
    blue wallet in $d box:
    red toy car in $d box:
    green wallet in $h box:
    yellow socks in $h box:
    blue toy car in $e box:
    red socks in $b box:
    green toy car in $c box:
    green socks in $g box:
    yellow wallet in $g box:
    yellow toy car in $f box:
  prologue: [look at shelf, open $d box, close $d box, open $a box, close $a box, open $f box, close $f box,
    open $g box, close $g box, open $b box, close $b box, open $e box, close $e box, open $h box, close $h box,
    open $c box, close $c box]
  request: Did you spot the red wallet, the blue toy car and the green socks? I want all three on the desk.
  lost: [red wallet, blue wallet, green wallet, yellow wallet, red toy car, blue toy car, green toy car,
    yellow toy car, red socks, blue socks, green socks, yellow socks]
  solution: [find red wallet in $a box, put red wallet on desk, find blue toy car in $e box, put blue toy car on desk,
    find green socks in $g box, put green socks on desk]

put_away_in_a_hurry:
  category: finding
  capabilities: [memory, spatial, objects]
  pace: 1.6
  draw:
    a b c: [first, fifth, eighth]
    d e f: [second, sixth, ninth]
    g h i j: [third, fourth, seventh, tenth]
  things:
    10 x box on counter:
    apple on counter:
    tomato on counter:
    lemon on counter:
    egg on counter:
    cheese on counter:
  prologue: [look at counter, put tomato in $h box, put lemon in $d box, put apple in $g box, put cheese in $e box,
    put egg in $a box]
  request: Oh, I need the apple, the lemon and the egg after all. Which boxes are they in? They go in the sink.
  lost: [apple, tomato, lemon, egg, cheese]
  solution: [find apple in $g box, put apple in sink, find lemon in $d box, put lemon in sink, find egg in $a box,
    put egg in sink]
