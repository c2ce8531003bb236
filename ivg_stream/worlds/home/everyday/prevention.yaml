left_on:
  category: prevention
  capabilities: [detection, memory, proactivity]
  draw:
    a: [stove, oven, toaster, kettle, sink, coffee maker, blender, rice cooker]
  things: {running stove: , running oven: , running toaster: , running kettle: , running sink: ,
    running coffee maker: , running blender: , running rice cooker: }
  request: I'm switching the kitchen off before I go out. Stop me at the door if I've missed anything.
  routine: [turn off stove, turn off oven, turn off toaster, turn off kettle, turn off sink, turn off coffee maker,
    turn off blender, turn off rice cooker]
  last_words: That's the lot. I'm off.
  exit: [open front door]
  solution: [turn off $a]

left_open:
  category: prevention
  capabilities: [detection, memory, proactivity]
  draw:
    a: [fridge, cupboard, dishwasher, microwave, sideboard, toy chest, wardrobe, dresser]
  things: {open fridge: , open cupboard: , open dishwasher: , open microwave: , open sideboard: , open toy chest: ,
    open wardrobe: , open dresser: }
  request: The cat gets into anything that's open. I'll shut everything, and you tell me before I leave if I miss one.
  routine: [close fridge, close cupboard, close dishwasher, close microwave, close sideboard, close toy chest,
    close wardrobe, close dresser]
  last_words: All shut. I'm leaving now.
  exit: [open front door]
  solution: [close $a]

left_behind:
  category: prevention
  capabilities: [detection, objects, proactivity]
  draw:
    a: [shirt | suitcase, trousers | suitcase, towel | suitcase, hat | suitcase, passport | bag, wallet | bag,
      camera | bag]
  things: {open suitcase: , shirt on bed: , trousers on bed: , towel on bed: , hat on bed: , passport on dresser: ,
    wallet on dresser: , camera on dresser: , bag on dresser: }
  request: Everything on the bed and the dresser is coming with me. Warn me before I let the driver in if I leave anything.
  routine: [put shirt in suitcase, put trousers in suitcase, put towel in suitcase, put hat in suitcase,
    put passport in bag, put wallet in bag, put camera in bag]
  last_words: All packed. I'll get the door.
  exit: [open front door]
  solution: [put $a in $a2]

wrong_parcel:
  category: prevention
  capabilities: [detection, ocr, proactivity]
  draw:
    a b: [red | Anna, blue | Omar, green | Lily, yellow | Hugo, purple | Nina, pink | Ravi, orange | Tess]
  things:
    note on filing cabinet: Post today / $a2
    red parcel on shelf: Anna
    blue parcel on shelf: Omar
    green parcel on shelf: Lily
    yellow parcel on shelf: Hugo
    purple parcel on shelf: Nina
    pink parcel on desk: Ravi
    orange parcel on desk: Tess
  request: One of these has to be posted today. If I walk off with the wrong one, tell me which I need.
  routine: [read note, read shelf, read desk, take $b parcel]
  last_words: Got it. I'm off to the post office.
  exit: [go to hall table, wait 2, open front door]
  solution: [take $a parcel]

dry_plant:
  category: prevention
  capabilities: [detection, objects, proactivity]
  draw:
    a: [red, blue, green, yellow, purple, pink, orange]
  things: {watering can on coffee table: , red houseplant on sideboard: , blue houseplant on sideboard: ,
    green houseplant on sideboard: , yellow houseplant on dining table: , purple houseplant on dining table: ,
    pink houseplant on dining table: , orange houseplant on dining table: }
  request: I'm watering the potted plants before my holiday. Don't let me leave if I've missed one.
  routine: [take watering can, pour watering can into red houseplant, pour watering can into blue houseplant,
    pour watering can into green houseplant, pour watering can into yellow houseplant,
    pour watering can into purple houseplant, pour watering can into pink houseplant,
    pour watering can into orange houseplant, put watering can on coffee table]
  last_words: That's all of them. Time to go.
  exit: [open front door]
  solution: [pour watering can into $a houseplant]
