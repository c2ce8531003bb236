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

# In a rush, the cook works on while food cooks, and a spoiled plate ends the task. Each new case shuffles the spices.
# A ticket that has both of a pair of look-alikes makes the second look like a repeat.
spiced_burger:
  title: spiced burger
  ticket: [bun, cumin, sage, patty pan, pepper, chives, cloves]
  rush: true
steak_sandwich:
  title: steak sandwich
  ticket: [bun, garlic, steak pan, pepper, chervil, sage, mace]
  rush: true
curry_wrap:
  title: curry wrap
  ticket: [tortilla, ginger, cloves, cumin, curry, rice pot, sage]
  rush: true
garlic_fries:
  title: garlic fries
  ticket: [cheese, garlic, mace, potato fryer, chives, chilli, chervil]
  rush: true
bruschetta:
  title: bruschetta
  ticket: [bun, garlic, pepper, chervil, tomato cut, cloves, chives]
  rush: true
spiced_flatbread:
  title: spiced flatbread
  ticket: [tortilla, cumin, fennel, chilli, cloves, sage, mace]
  rush: true
