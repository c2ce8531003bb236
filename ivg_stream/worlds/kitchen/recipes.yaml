# Each line of a ticket is a food, then `cut` if it is cut, then where it is cooked. The first is the base.
caprese:
  title: caprese salad
  ticket: [lettuce cut, tomato cut, cheese cut, salt]
cheeseburger:
  title: cheeseburger
  ticket: [bun oven, patty pan, cheese cut, lettuce cut]
fish_and_chips:
  title: fish and chips
  ticket: [potato cut fryer, fish pan, lettuce cut, salt]
steak_frites:
  title: steak frites
  ticket: [potato cut fryer, steak pan, mushroom cut, salt]
burrito:
  title: burrito
  ticket: [tortilla oven, rice pot, onion cut, cheese cut]
