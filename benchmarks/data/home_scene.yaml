# The scene of benchmarks/home_instructions.py. Nobody is asked to solve it.
category: guidance
request: Tell me what to do.
things:
  red mug on counter:
  blue mug on counter:
  yellow jar on counter: sugar
  green jar on counter: flour
  white carton on counter: milk
  bowl on counter:
  pot on stove:
  cheese in fridge:
  egg in fridge:
  cereal in cupboard:
  apple on dining table:
  bread on dining table:
  knife on dining table:
  plate on dining table:
  glass on dining table:
  remote on coffee table:
  red book on coffee table:
  newspaper on coffee table:
  teddy on sofa:
  blanket on sofa:
  watering can on sideboard:
  ringing phone on sideboard:
  green book on bookshelf:
  blue shirt on bed:
  white shirt on bed:
  socks on bed:
  glasses on nightstand:
  passport in dresser:
  towel on dryer:
  detergent on dryer:
  laptop on desk:
  pen on desk:
  scissors on desk:
  brown parcel on shelf: Anna
  orange parcel on shelf: Omar
  seat on shelf:
  leg on shelf:
  keys on hall table:
  wallet on hall table:
  bag on hall table:
  umbrella on bench:
  shoes on bench:
  running tv:
  running stove:
  running heater:
  running basin:
  open wardrobe:
  open dishwasher:
solution: [flip alarm clock]
