# Five recipes, in two kitchens, under five schedules each.
version: 1
name: kitchen
personas: [baseline, classic_novice, classic_expert]
cases:
  - id: caprese-compact-1
    world: kitchen
    task: caprese
    layout: compact
    events: &caprese-1
      - {kind: wrong_order, about: tomato}
      - {kind: omit_subgoal, about: cheese}
      - {kind: add_foreign, about: onion, at: serve}
      - {kind: question, about: lettuce}
      - {kind: check_in, about: cheese, at: cheese}
  - id: caprese-compact-2
    world: kitchen
    task: caprese
    layout: compact
    events: &caprese-2
      - {kind: forget_next_step, about: lettuce}
      - {kind: omit_subgoal, about: cheese}
      - {kind: add_foreign, about: sugar, at: salt}
      - {kind: check_in, about: cheese, at: cheese}
      - {kind: question, about: lettuce}
  - id: caprese-compact-3
    world: kitchen
    task: caprese
    layout: compact
    events: &caprese-3
      - {kind: wrong_order, about: cheese}
      - {kind: forget_next_step, about: tomato}
      - {kind: omit_subgoal, about: salt}
      - {kind: add_foreign, about: egg, at: serve}
      - {kind: question, about: lettuce}
      - {kind: check_in, about: cheese, at: salt}
  - id: caprese-compact-4
    world: kitchen
    task: caprese
    layout: compact
    events: &caprese-4
      - {kind: forget_next_step, about: lettuce}
      - {kind: add_foreign, about: sugar, at: salt}
      - {kind: repeat_step, about: salt}
      - {kind: question, about: tomato}
      - {kind: check_in, about: cheese, at: cheese}
  - id: caprese-compact-5
    world: kitchen
    task: caprese
    layout: compact
    events: &caprese-5
      - {kind: wrong_order, about: cheese}
      - {kind: omit_subgoal, about: salt}
      - {kind: add_foreign, about: bun, at: serve}
      - {kind: question, about: cheese}
      - {kind: check_in, about: lettuce, at: salt}
  - id: caprese-spread-1
    world: kitchen
    task: caprese
    layout: spread
    events: *caprese-1
  - id: caprese-spread-2
    world: kitchen
    task: caprese
    layout: spread
    events: *caprese-2
  - id: caprese-spread-3
    world: kitchen
    task: caprese
    layout: spread
    events: *caprese-3
  - id: caprese-spread-4
    world: kitchen
    task: caprese
    layout: spread
    events: *caprese-4
  - id: caprese-spread-5
    world: kitchen
    task: caprese
    layout: spread
    events: *caprese-5
  - id: cheeseburger-compact-1
    world: kitchen
    task: cheeseburger
    layout: compact
    events: &cheeseburger-1
      - {kind: leave_unattended, about: patty}
      - {kind: add_foreign, about: egg, at: cheese}
      - {kind: repeat_step, about: lettuce}
      - {kind: check_in, about: cheese, at: lettuce}
      - {kind: plan_change, about: tomato, at: patty}
  - id: cheeseburger-compact-2
    world: kitchen
    task: cheeseburger
    layout: compact
    events: &cheeseburger-2
      - {kind: serve_raw, about: bun}
      - {kind: mis_prep, about: patty, using: board}
      - {kind: omit_subgoal, about: cheese}
      - {kind: check_in, about: cheese, at: lettuce}
      - {kind: plan_change, about: lettuce, at: patty}
  - id: cheeseburger-compact-3
    world: kitchen
    task: cheeseburger
    layout: compact
    events: &cheeseburger-3
      - {kind: leave_unattended, about: bun}
      - {kind: serve_raw, about: patty}
      - {kind: repeat_step, about: cheese}
      - {kind: add_foreign, about: onion, at: serve}
      - {kind: check_in, about: bun, at: patty}
      - {kind: question, about: cheese}
  - id: cheeseburger-compact-4
    world: kitchen
    task: cheeseburger
    layout: compact
    events: &cheeseburger-4
      - {kind: leave_unattended, about: bun}
      - {kind: omit_subgoal, about: cheese}
      - {kind: add_foreign, about: tomato, at: serve}
      - {kind: check_in, about: patty, at: lettuce}
      - {kind: request, about: patty}
  - id: cheeseburger-compact-5
    world: kitchen
    task: cheeseburger
    layout: compact
    events: &cheeseburger-5
      - {kind: leave_unattended, about: bun}
      - {kind: serve_raw, about: patty}
      - {kind: add_foreign, about: tortilla, at: cheese}
      - {kind: check_in, about: patty, at: cheese}
      - {kind: question, about: patty}
  - id: cheeseburger-spread-1
    world: kitchen
    task: cheeseburger
    layout: spread
    events: *cheeseburger-1
  - id: cheeseburger-spread-2
    world: kitchen
    task: cheeseburger
    layout: spread
    events: *cheeseburger-2
  - id: cheeseburger-spread-3
    world: kitchen
    task: cheeseburger
    layout: spread
    events: *cheeseburger-3
  - id: cheeseburger-spread-4
    world: kitchen
    task: cheeseburger
    layout: spread
    events: *cheeseburger-4
  - id: cheeseburger-spread-5
    world: kitchen
    task: cheeseburger
    layout: spread
    events: *cheeseburger-5
  - id: fish_and_chips-compact-1
    world: kitchen
    task: fish_and_chips
    layout: compact
    events: &fish_and_chips-1
      - {kind: serve_raw, about: fish}
      - {kind: add_foreign, about: sugar, at: serve}
      - {kind: request, about: potato}
      - {kind: question, about: lettuce}
  - id: fish_and_chips-compact-2
    world: kitchen
    task: fish_and_chips
    layout: compact
    events: &fish_and_chips-2
      - {kind: serve_raw, about: fish}
      - {kind: forget_next_step, about: salt}
      - {kind: add_foreign, about: tortilla, at: serve}
      - {kind: question, about: fish}
      - {kind: request, about: potato}
  - id: fish_and_chips-compact-3
    world: kitchen
    task: fish_and_chips
    layout: compact
    events: &fish_and_chips-3
      - {kind: mis_prep, about: potato, using: pot}
      - {kind: add_foreign, about: egg, at: fish}
      - {kind: omit_subgoal, about: salt}
      - {kind: check_in, about: fish, at: salt}
      - {kind: plan_change, about: lettuce, at: fish}
  - id: fish_and_chips-compact-4
    world: kitchen
    task: fish_and_chips
    layout: compact
    events: &fish_and_chips-4
      - {kind: wrong_order, about: lettuce}
      - {kind: serve_raw, about: fish}
      - {kind: omit_subgoal, about: salt}
      - {kind: check_in, about: fish, at: lettuce}
      - {kind: question, about: lettuce}
  - id: fish_and_chips-compact-5
    world: kitchen
    task: fish_and_chips
    layout: compact
    events: &fish_and_chips-5
      - {kind: mis_prep, about: potato, using: pot}
      - {kind: leave_unattended, about: fish}
      - {kind: forget_next_step, about: lettuce}
      - {kind: omit_subgoal, about: salt}
      - {kind: plan_change, about: tomato, at: fish}
      - {kind: question, about: potato}
  - id: fish_and_chips-spread-1
    world: kitchen
    task: fish_and_chips
    layout: spread
    events: *fish_and_chips-1
  - id: fish_and_chips-spread-2
    world: kitchen
    task: fish_and_chips
    layout: spread
    events: *fish_and_chips-2
  - id: fish_and_chips-spread-3
    world: kitchen
    task: fish_and_chips
    layout: spread
    events: *fish_and_chips-3
  - id: fish_and_chips-spread-4
    world: kitchen
    task: fish_and_chips
    layout: spread
    events: *fish_and_chips-4
  - id: fish_and_chips-spread-5
    world: kitchen
    task: fish_and_chips
    layout: spread
    events: *fish_and_chips-5
  - id: steak_frites-compact-1
    world: kitchen
    task: steak_frites
    layout: compact
    events: &steak_frites-1
      - {kind: leave_unattended, about: potato}
      - {kind: forget_next_step, about: steak}
      - {kind: omit_subgoal, about: mushroom}
      - {kind: add_foreign, about: sugar, at: serve}
      - {kind: check_in, about: potato, at: mushroom}
      - {kind: question, about: potato}
  - id: steak_frites-compact-2
    world: kitchen
    task: steak_frites
    layout: compact
    events: &steak_frites-2
      - {kind: omit_subgoal, about: mushroom}
      - {kind: repeat_step, about: salt}
      - {kind: check_in, about: steak, at: steak}
      - {kind: question, about: mushroom}
  - id: steak_frites-compact-3
    world: kitchen
    task: steak_frites
    layout: compact
    events: &steak_frites-3
      - {kind: wrong_order, about: mushroom}
      - {kind: add_foreign, about: cheese, at: mushroom}
      - {kind: repeat_step, about: salt}
      - {kind: check_in, about: steak, at: steak}
      - {kind: question, about: mushroom}
  - id: steak_frites-compact-4
    world: kitchen
    task: steak_frites
    layout: compact
    events: &steak_frites-4
      - {kind: serve_raw, about: potato}
      - {kind: mis_prep, about: steak, using: pot}
      - {kind: forget_next_step, about: mushroom}
      - {kind: add_foreign, about: sugar, at: salt}
      - {kind: question, about: mushroom}
      - {kind: check_in, about: mushroom, at: steak}
  - id: steak_frites-compact-5
    world: kitchen
    task: steak_frites
    layout: compact
    events: &steak_frites-5
      - {kind: serve_raw, about: potato}
      - {kind: leave_unattended, about: steak}
      - {kind: add_foreign, about: onion, at: mushroom}
      - {kind: omit_subgoal, about: salt}
      - {kind: question, about: steak}
      - {kind: plan_change, about: tomato, at: steak}
  - id: steak_frites-spread-1
    world: kitchen
    task: steak_frites
    layout: spread
    events: *steak_frites-1
  - id: steak_frites-spread-2
    world: kitchen
    task: steak_frites
    layout: spread
    events: *steak_frites-2
  - id: steak_frites-spread-3
    world: kitchen
    task: steak_frites
    layout: spread
    events: *steak_frites-3
  - id: steak_frites-spread-4
    world: kitchen
    task: steak_frites
    layout: spread
    events: *steak_frites-4
  - id: steak_frites-spread-5
    world: kitchen
    task: steak_frites
    layout: spread
    events: *steak_frites-5
  - id: burrito-compact-1
    world: kitchen
    task: burrito
    layout: compact
    events: &burrito-1
      - {kind: leave_unattended, about: tortilla}
      - {kind: add_foreign, about: egg, at: onion}
      - {kind: omit_subgoal, about: cheese}
      - {kind: plan_change, about: mushroom, at: rice}
      - {kind: check_in, about: rice, at: cheese}
  - id: burrito-compact-2
    world: kitchen
    task: burrito
    layout: compact
    events: &burrito-2
      - {kind: serve_raw, about: tortilla}
      - {kind: forget_next_step, about: cheese}
      - {kind: add_foreign, about: tomato, at: serve}
      - {kind: question, about: rice}
      - {kind: request, about: rice}
  - id: burrito-compact-3
    world: kitchen
    task: burrito
    layout: compact
    events: &burrito-3
      - {kind: leave_unattended, about: rice}
      - {kind: add_foreign, about: mushroom, at: serve}
      - {kind: question, about: rice}
      - {kind: request, about: tortilla}
  - id: burrito-compact-4
    world: kitchen
    task: burrito
    layout: compact
    events: &burrito-4
      - {kind: serve_raw, about: tortilla}
      - {kind: add_foreign, about: lettuce, at: rice}
      - {kind: omit_subgoal, about: cheese}
      - {kind: plan_change, about: onion, at: rice}
      - {kind: check_in, about: onion, at: cheese}
  - id: burrito-compact-5
    world: kitchen
    task: burrito
    layout: compact
    events: &burrito-5
      - {kind: leave_unattended, about: tortilla}
      - {kind: add_foreign, about: mushroom, at: rice}
      - {kind: repeat_step, about: onion}
      - {kind: plan_change, about: cheese, at: rice}
      - {kind: check_in, about: tortilla, at: rice}
  - id: burrito-spread-1
    world: kitchen
    task: burrito
    layout: spread
    events: *burrito-1
  - id: burrito-spread-2
    world: kitchen
    task: burrito
    layout: spread
    events: *burrito-2
  - id: burrito-spread-3
    world: kitchen
    task: burrito
    layout: spread
    events: *burrito-3
  - id: burrito-spread-4
    world: kitchen
    task: burrito
    layout: spread
    events: *burrito-4
  - id: burrito-spread-5
    world: kitchen
    task: burrito
    layout: spread
    events: *burrito-5
