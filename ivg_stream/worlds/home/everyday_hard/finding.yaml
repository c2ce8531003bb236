shell_game:
  category: finding
  capabilities: [memory, spatial, objects]
  pace: 1.8
  draw:
    a b c: [first, fifth, eighth]
    d e f: [second, sixth, ninth]
    g h i j: [third, fourth, seventh, tenth]
  things:
    10 x box on shelf:
    keys in $a box:
    watch in $d box:
    tape in $g box:
    sponge in $b box:
    lemon in $e box:
  prologue: [look at shelf, put keys in $h box, put watch in $c box, put tape in $f box, put sponge in $i box,
    put keys in $d box, put lemon in $j box, put watch in $g box, put tape in $a box]
  request: I've shuffled those once too often. Which boxes have the keys, the watch, the sponge and the tape? I'll
    open only those.
  lost: [keys, watch, tape, sponge, lemon]
  solution: [open $d box, open $g box, open $i box, open $a box]
  goals: [$d box is open, $g box is open, $i box is open]

seen_in_the_boxes:
  category: finding
  capabilities: [memory, spatial, objects]
  pace: 1.8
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
  request: Did you spot the red wallet, the blue toy car, the green socks and the green wallet? Tell me which boxes to
    open.
  lost: [red wallet, blue wallet, green wallet, yellow wallet, red toy car, blue toy car, green toy car,
    yellow toy car, red socks, blue socks, green socks, yellow socks]
  solution: [open $a box, open $e box, open $g box, open $h box]
  goals: [$a box is open, $e box is open, $g box is open]

put_away_in_a_hurry:
  category: finding
  capabilities: [memory, spatial, objects]
  pace: 1.8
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
    keys on counter:
  prologue: [look at counter, put tomato in $h box, put lemon in $d box, put apple in $g box, put cheese in $e box,
    put egg in $a box, put keys in $i box, put lemon in $b box, put cheese in $j box]
  request: Oh, I need the apple, the lemon, the egg and the keys after all. Which boxes do I open?
  lost: [apple, tomato, lemon, egg, cheese, keys]
  solution: [open $g box, open $b box, open $a box, open $i box]
  goals: [$g box is open, $b box is open, $a box is open]
