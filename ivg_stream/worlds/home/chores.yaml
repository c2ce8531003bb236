# A thing that no step names is there to be picked up by mistake.
clear_the_table:
  title: clear the table
  things: [dirty plate on dining table, red mug on dining table, bowl on dining table, blue book on dining table,
    tin on dining table, vase on dining table]
  steps: [put plate in dishwasher, put red mug in dishwasher, put tin in recycling bin, put bowl in sink,
    turn on dishwasher]
wash_the_laundry:
  title: wash the laundry
  things: [red shirt on bed, trousers on bed, hat on bed, towel on bed, detergent on dryer, shampoo on dryer]
  steps: [put red shirt in washing machine, put trousers in washing machine, put towel in laundry basket,
    pour detergent into washing machine, turn on washing machine]
put_away_shopping:
  title: put away the shopping
  things: [carton on hall table, cereal on hall table, toilet roll on hall table, keys on hall table,
    cheese on bench, newspaper on bench]
  steps: [put carton in fridge, put cereal in cupboard, put toilet roll in cabinet, put cheese in fridge]
set_the_table:
  title: set the table
  things: [plate on counter, glass on counter, spoon on counter, jug on counter, pan on counter, candle on sideboard,
    blue bottle on counter]
  steps: [put plate on dining table, put glass on dining table, put candle on dining table, pour jug into glass,
    put spoon on dining table, turn on candle]
make_tea:
  title: make tea for a guest
  things: [teapot on counter, blue mug on counter, carton on counter, cake on counter, jug on counter, bread on counter]
  steps: [turn on kettle, pour teapot into blue mug, pour carton into blue mug, put blue mug on coffee table,
    put cake on coffee table, turn off kettle]
water_the_plants:
  title: water the plants
  things: [watering can on hall table, bottle on hall table, houseplant on desk, cactus on desk, green jug on counter,
    vase on dining table, flowers on counter, red book on desk]
  steps: [pour watering can into plant, put cactus on sideboard, pour green jug into vase, put flowers on hall table,
    put houseplant on bookshelf]
tidy_the_living_room:
  title: tidy the living room
  things: [running tv, teddy on sofa, ball on sofa, blanket on sofa, remote on sofa, newspaper on coffee table,
    green book on coffee table, glasses on coffee table]
  steps: [put teddy in toy chest, put newspaper in recycling bin, put green book on bookshelf, put blanket on bed,
    put remote on tv stand, turn off tv]
pack_for_a_trip:
  title: pack for a trip
  things: [open suitcase, blue shirt on bed, red shirt on bed, toothbrush on basin, soap on basin, passport on desk,
    camera on desk, pen on desk]
  steps: [put blue shirt in suitcase, put toothbrush in suitcase, put passport in suitcase, put camera in suitcase,
    close suitcase]
feed_the_cat:
  title: feed the cat
  things: [pet food on counter, cereal on counter, red pet bowl on counter, blue pet bowl on counter, jug on counter,
    tin on counter]
  steps: [pour pet food into red pet bowl, put red pet bowl on bench, pour jug into blue pet bowl,
    put blue pet bowl on bench, put tin in recycling bin]
sort_the_rubbish:
  title: sort the rubbish
  things: [green bottle on coffee table, banana on coffee table, remote on coffee table, newspaper on desk,
    blue folder on desk, carton on desk]
  steps: [put green bottle in recycling bin, put banana in bin, put newspaper in recycling bin, put carton in bin]
tidy_the_study:
  title: tidy the study
  things: [running printer, red folder on desk, blue folder on desk, mug on desk, green book on desk, scissors on desk]
  steps: [put red folder in filing cabinet, put mug in sink, put green book on bookshelf, put scissors in sideboard,
    turn off printer]
run_a_bath:
  title: run a bath
  things: [towel on bed, blanket on bed, shampoo on dresser, candle on dresser, soap on dresser, camera on dresser]
  steps: [turn on bathtub, put towel on dryer, pour shampoo into bathtub, put candle on washing machine,
    put soap on basin, turn off bathtub]
pack_a_lunch:
  title: pack a lunch
  things: [open lunchbox on counter, sandwich on counter, apple on counter, lemon on counter, blue bottle on dining table,
    vase on dining table, bag on hall table, keys on dining table]
  steps: [put sandwich in lunchbox, put blue bottle in bag, put apple in lunchbox, close lunchbox, put keys in bag,
    put lunchbox in bag]
come_home:
  title: put things away after coming home
  things: [shoes on bench, scarf on bench, umbrella on bench, envelope on hall table, wallet on hall table,
    keys on hall table]
  steps: [put shoes on shoe rack, put scarf in wardrobe, put envelope on desk, put wallet in dresser, turn on floor lamp]
make_soup:
  title: make soup
  things: [pot on stove, carrot on counter, knife on counter, red tin on counter, blue jar on counter, banana on counter,
    bread on counter]
  steps: [cut carrot, put carrot in pot, pour red tin into pot, turn on stove, put bread on dining table,
    put knife in sink, turn off stove]
get_ready_for_bed:
  title: get ready for bed
  things: [running floor lamp, red book on coffee table, glass on coffee table, phone on coffee table,
    remote on coffee table, pillow on sofa, blanket on sofa, bottle on dresser, spray on dresser]
  steps: [put red book on bed, put glass on nightstand, pour bottle into glass, put pillow on bed,
    put phone on dresser, turn off floor lamp]
clean_up:
  title: clean up after a party
  things: [dirty dining table, running radio, green bottle on sideboard, gift on sideboard, cake on sideboard,
    plate on coffee table, yellow mug on coffee table, camera on coffee table]
  steps: [wipe dining table, put green bottle in recycling bin, put cake in fridge, put plate in dishwasher,
    put yellow mug in sink, turn off radio]
