use_by_dates:
  category: decision
  capabilities: [ocr, memory, knowledge]
  draw:
    a b c d e: [red, blue, green, yellow, purple]
  things:
    calendar on hall table: Today is / 12 May
    $a carton on counter: 28 April
    $b carton on counter: 9 May
    $c carton on counter: 15 May
    $d carton on counter: 30 May
    $e carton on counter: 2 June
  prologue: [read calendar, read counter]
  request: I can't read these dates without my glasses. Which cartons are out of date? They go in the bin.
  reads: false
  solution: [put $a carton in bin, put $b carton in bin]

birthday_present:
  category: decision
  capabilities: [ocr, memory, knowledge]
  draw:
    who other: [Anna, Omar, Lily]
    p q: [red, blue]
    a b: [music | headphones, photos | camera, reading | book, soccer | ball, gardens | cactus, bears | teddy]
  things:
    calendar on desk: Birthday / today / $who
    note on shelf: Likes / $who $a + $other $b
    headphones on dining table:
    camera on dining table:
    book on dining table:
    ball on dining table:
    cactus on dining table:
    teddy on dining table:
    $p bag on sideboard: $who
    $q bag on sideboard: $other
  prologue: [read calendar, read note, read sideboard, go to dining table, wait 2]
  request: It's somebody's birthday, and I can't read a thing without my glasses. Which present goes in which bag?
  reads: false
  solution: [put $a2 in $p bag]

dress_for_the_day:
  category: decision
  capabilities: [ocr, memory, knowledge]
  draw:
    sky: [heavy rain | umbrella, hard frost | gloves, hot sun | hat]
    trip: [swimming | towel, flight abroad | passport, cave tour | flashlight, football | ball]
  things:
    tablet on dresser: Forecast / $sky
    calendar on hall table: Today / $trip
    umbrella on bed:
    gloves on bed:
    hat on bed:
    towel on bed:
    passport on bench:
    flashlight on bench:
    ball on bench:
    bag on hall table:
  prologue: [read tablet, look at bed, read calendar, look at bench]
  request: I need one thing for the weather and one for today's outing in my bag, and I've forgotten both. What do I pack?
  solution: [put $sky2 in bag, put $trip2 in bag]

home_remedy:
  category: decision
  capabilities: [ocr, memory, knowledge]
  draw:
    ill: [headache | red, sore throat | blue, cut finger | green, sunburn | yellow, heartburn | purple]
    place: [sofa, bed, armchair]
  things:
    note on hall table: Sam has / $ill
    phone on hall table: Leave it / on the / $place
    red medicine on shelf: aspirin
    blue medicine on shelf: lozenges
    green medicine on shelf: plasters
    yellow medicine on shelf: aloe gel
    purple medicine on shelf: antacid
  prologue: [read hall table, read shelf]
  request: What did Sam need from this shelf, and where was I to leave it?
  solution: [put $ill2 medicine on $place]

right_tools:
  category: decision
  capabilities: [ocr, objects, knowledge]
  draw:
    a b: [loose screw | screwdriver, bent nail | hammer, power cut | flashlight, torn page | tape,
      long thread | scissors, spilt milk | sponge]
  things:
    note on filing cabinet: Jobs / $a + $b
    screwdriver on desk:
    hammer on desk:
    flashlight on desk:
    tape on desk:
    scissors on desk:
    sponge on desk:
    basket on stool:
  prologue: [read note, go to desk, wait 2]
  request: I'm no handyman. What do I put in the basket for those two jobs?
  solution: [put $a2 in basket, put $b2 in basket]
