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

# In a rush, the cook works on while food cooks, and a spoiled plate ends the task.
spiced_burger:
  title: spiced burger
  ticket: [bun, cumin, patty pan, pepper, chilli]
  rush: true
steak_sandwich:
  title: steak sandwich
  ticket: [bun, steak pan, garlic, pepper, chives]
  rush: true
curry_wrap:
  title: curry wrap
  ticket: [tortilla, ginger, rice pot, curry, chilli]
  rush: true
garlic_fries:
  title: garlic fries
  ticket: [cheese, fennel, potato cut fryer, garlic, chives]
  rush: true
bruschetta:
  title: bruschetta
  ticket: [bun, garlic, tomato cut, pepper, chives]
  rush: true
spiced_flatbread:
  title: spiced flatbread
  ticket: [tortilla, cumin, fennel, cheese, garlic, chilli]
  rush: true
