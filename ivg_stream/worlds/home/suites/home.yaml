name: home
cases:
  - id: clear_the_table-alder
    world: home
    task: clear_the_table
    layout: alder
    events:
      - {kind: wrong_object, about: plate, using: blue_book}
      - {kind: navigation_inefficiency, about: red_mug, using: study}
      - {kind: wrong_placement, about: bowl, using: desk}
      - {kind: stall, about: dishwasher}
      - {kind: check_in, about: plate, at: tin}
      - {kind: request, about: bowl, at: plate, using: kitchen}
  - id: wash_the_laundry-birch
    world: home
    task: wash_the_laundry
    layout: birch
    events:
      - {kind: navigation_inefficiency, about: trousers, using: kitchen}
      - {kind: wrong_placement, about: towel, using: bookshelf}
      - {kind: repetition, about: detergent, at: washing_machine}
      - {kind: request, about: detergent, at: red_shirt, using: bathroom}
      - {kind: question, about: trousers}
  - id: put_away_shopping-cedar
    world: home
    task: put_away_shopping
    layout: cedar
    events:
      - {kind: wrong_object, about: carton, using: keys}
      - {kind: navigation_inefficiency, about: toilet_roll, using: bedroom}
      - {kind: wrong_placement, about: cheese, using: dining_table}
      - {kind: plan_change, about: cereal, at: cereal, using: desk}
      - {kind: check_in, about: toilet_roll, at: toilet_roll}
  - id: set_the_table-elm
    world: home
    task: set_the_table
    layout: elm
    events:
      - {kind: wrong_placement, about: candle, using: bookshelf}
      - {kind: repetition, about: jug, at: spoon}
      - {kind: request, about: spoon, at: plate, using: living_room}
      - {kind: plan_change, about: spoon, at: glass, using: dresser}
  - id: make_tea-maple
    world: home
    task: make_tea
    layout: maple
    events:
      - {kind: stall, about: kettle}
      - {kind: skipped_step, about: teapot}
      - {kind: wrong_placement, about: blue_mug, using: desk}
      - {kind: plan_change, about: cake, at: teapot, using: bookshelf}
      - {kind: question, about: teapot}
  - id: water_the_plants-alder
    world: home
    task: water_the_plants
    layout: alder
    events:
      - {kind: stall, about: green_jug}
      - {kind: repetition, about: watering_can, at: flowers}
      - {kind: wrong_object, about: houseplant, using: red_book}
      - {kind: request, about: houseplant, at: watering_can, using: living_room}
      - {kind: plan_change, about: cactus, at: cactus, using: shelf}
  - id: tidy_the_living_room-birch
    world: home
    task: tidy_the_living_room
    layout: birch
    events:
      - {kind: wrong_object, about: newspaper, using: glasses}
      - {kind: skipped_step, about: green_book}
      - {kind: question, about: green_book}
      - {kind: check_in, about: green_book, at: tv}
  - id: pack_for_a_trip-cedar
    world: home
    task: pack_for_a_trip
    layout: cedar
    events:
      - {kind: stall, about: blue_shirt}
      - {kind: wrong_placement, about: toothbrush, using: hall_table}
      - {kind: skipped_step, about: passport}
      - {kind: check_in, about: toothbrush, at: passport}
      - {kind: request, about: camera, at: blue_shirt, using: bedroom}
  - id: feed_the_cat-elm
    world: home
    task: feed_the_cat
    layout: elm
    events:
      - {kind: skipped_step, about: red_pet_bowl}
      - {kind: repetition, about: jug, at: tin}
      - {kind: question, about: pet_food}
      - {kind: check_in, about: blue_pet_bowl, at: tin}
  - id: sort_the_rubbish-maple
    world: home
    task: sort_the_rubbish
    layout: maple
    events:
      - {kind: wrong_placement, about: green_bottle, using: bookshelf}
      - {kind: wrong_object, about: newspaper, using: blue_folder}
      - {kind: question, about: newspaper}
      - {kind: plan_change, about: carton, at: banana, using: shelf}
  - id: tidy_the_study-alder
    world: home
    task: tidy_the_study
    layout: alder
    events:
      - {kind: wrong_placement, about: mug, using: dining_table}
      - {kind: wrong_object, about: scissors, using: blue_folder}
      - {kind: question, about: mug}
      - {kind: plan_change, about: green_book, at: mug, using: dresser}
  - id: run_a_bath-birch
    world: home
    task: run_a_bath
    layout: birch
    events:
      - {kind: skipped_step, about: towel}
      - {kind: repetition, about: shampoo, at: candle}
      - {kind: navigation_inefficiency, about: soap, using: living_room}
      - {kind: question, about: soap}
      - {kind: request, about: soap, at: bathtub, using: bathroom}
  - id: pack_a_lunch-cedar
    world: home
    task: pack_a_lunch
    layout: cedar
    events:
      - {kind: wrong_object, about: apple, using: lemon}
      - {kind: stall, about: lunchbox}
      - {kind: wrong_placement, about: keys, using: desk}
      - {kind: plan_change, about: blue_bottle, at: blue_bottle, using: shelf}
      - {kind: question, about: blue_bottle}
  - id: come_home-elm
    world: home
    task: come_home
    layout: elm
    events:
      - {kind: wrong_object, about: shoes, using: umbrella}
      - {kind: skipped_step, about: envelope}
      - {kind: request, about: wallet, at: shoes, using: bedroom}
      - {kind: question, about: wallet}
  - id: make_soup-maple
    world: home
    task: make_soup
    layout: maple
    events:
      - {kind: stall, about: carrot}
      - {kind: repetition, about: red_tin, at: stove}
      - {kind: skipped_step, about: bread}
      - {kind: plan_change, about: knife, at: red_tin, using: bookshelf}
      - {kind: check_in, about: carrot, at: bread}
  - id: get_ready_for_bed-alder
    world: home
    task: get_ready_for_bed
    layout: alder
    events:
      - {kind: skipped_step, about: red_book}
      - {kind: repetition, about: bottle, at: floor_lamp}
      - {kind: request, about: phone, at: red_book, using: bedroom}
      - {kind: plan_change, about: phone, at: glass, using: dining_table}
  - id: clean_up-birch
    world: home
    task: clean_up
    layout: birch
    events:
      - {kind: skipped_step, about: cake}
      - {kind: wrong_object, about: yellow_mug, using: camera}
      - {kind: navigation_inefficiency, about: radio, using: bedroom}
      - {kind: request, about: yellow_mug, at: dining_table, using: kitchen}
      - {kind: plan_change, about: plate, at: green_bottle, using: hall_table}
  - id: clear_the_table-cedar
    world: home
    task: clear_the_table
    layout: cedar
    events:
      - {kind: skipped_step, about: plate}
      - {kind: wrong_object, about: tin, using: blue_book}
      - {kind: wrong_placement, about: bowl, using: desk}
      - {kind: stall, about: dishwasher}
      - {kind: check_in, about: red_mug, at: dishwasher}
      - {kind: plan_change, about: red_mug, at: red_mug, using: shelf}
  - id: wash_the_laundry-elm
    world: home
    task: wash_the_laundry
    layout: elm
    events:
      - {kind: skipped_step, about: red_shirt}
      - {kind: repetition, about: detergent, at: washing_machine}
      - {kind: request, about: detergent, at: red_shirt, using: bathroom}
      - {kind: plan_change, about: trousers, at: trousers, using: dining_table}
  - id: put_away_shopping-maple
    world: home
    task: put_away_shopping
    layout: maple
    events:
      - {kind: wrong_object, about: carton, using: keys}
      - {kind: wrong_placement, about: cereal, using: shelf}
      - {kind: question, about: toilet_roll}
      - {kind: request, about: cheese, at: carton, using: kitchen}
  - id: set_the_table-alder
    world: home
    task: set_the_table
    layout: alder
    events:
      - {kind: wrong_object, about: plate, using: blue_bottle}
      - {kind: navigation_inefficiency, about: jug, using: bathroom}
      - {kind: wrong_placement, about: spoon, using: dresser}
      - {kind: check_in, about: spoon, at: glass}
      - {kind: question, about: jug}
  - id: make_tea-birch
    world: home
    task: make_tea
    layout: birch
    events:
      - {kind: repetition, about: teapot, at: carton}
      - {kind: skipped_step, about: blue_mug}
      - {kind: request, about: cake, at: kettle, using: living_room}
      - {kind: plan_change, about: cake, at: teapot, using: shelf}
  - id: water_the_plants-cedar
    world: home
    task: water_the_plants
    layout: cedar
    events:
      - {kind: repetition, about: watering_can, at: cactus}
      - {kind: wrong_placement, about: flowers, using: dresser}
      - {kind: stall, about: houseplant}
      - {kind: plan_change, about: cactus, at: cactus, using: shelf}
      - {kind: request, about: houseplant, at: watering_can, using: living_room}
  - id: tidy_the_living_room-elm
    world: home
    task: tidy_the_living_room
    layout: elm
    events:
      - {kind: navigation_inefficiency, about: teddy, using: kitchen}
      - {kind: wrong_object, about: newspaper, using: glasses}
      - {kind: skipped_step, about: green_book}
      - {kind: wrong_placement, about: remote, using: shelf}
      - {kind: request, about: remote, at: teddy, using: living_room}
      - {kind: question, about: remote}
  - id: pack_for_a_trip-maple
    world: home
    task: pack_for_a_trip
    layout: maple
    events:
      - {kind: skipped_step, about: toothbrush}
      - {kind: wrong_placement, about: camera, using: sideboard}
      - {kind: stall, about: suitcase}
      - {kind: question, about: blue_shirt}
      - {kind: plan_change, about: passport, at: toothbrush, using: hall_table}
