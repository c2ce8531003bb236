# Six rushed recipes, each under five schedules, in ten small kitchens.
version: 1
name: kitchen-hard
personas: [baseline, classic_novice, classic_expert]
cases:
  - id: spiced_burger-1
    world: kitchen
    task: spiced_burger
    layout: stocked-1041
    camera: head
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: add_foreign, about: curry, at: cumin}
      - {kind: leave_unattended, about: patty}
      - {kind: check_in, about: patty, at: cumin}
      - {kind: question, about: patty}
  - id: spiced_burger-2
    world: kitchen
    task: spiced_burger
    layout: stocked-1227
    camera: head
    events:
      - {kind: serve_raw, about: patty}
      - {kind: add_foreign, about: fennel, at: pepper}
      - {kind: repeat_step, about: cumin, at: chilli}
      - {kind: check_in, about: cumin, at: patty}
      - {kind: question, about: patty}
  - id: spiced_burger-3
    world: kitchen
    task: spiced_burger
    layout: stocked-1240
    camera: head
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: add_foreign, about: fennel, at: pepper}
      - {kind: omit_subgoal, about: chilli}
      - {kind: repeat_step, about: pepper, at: serve}
      - {kind: question, about: patty}
      - {kind: check_in, about: patty, at: pepper}
  - id: spiced_burger-4
    world: kitchen
    task: spiced_burger
    layout: stocked-1084
    camera: head
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: add_foreign, about: chives, at: chilli}
      - {kind: repeat_step, about: pepper, at: serve}
      - {kind: check_in, about: cumin, at: cumin}
      - {kind: request, about: patty}
  - id: spiced_burger-5
    world: kitchen
    task: spiced_burger
    layout: stocked-1113
    camera: head
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: add_foreign, about: fennel, at: pepper}
      - {kind: repeat_step, about: cumin, at: serve}
      - {kind: check_in, about: patty, at: patty}
      - {kind: question, about: pepper}
  - id: steak_sandwich-1
    world: kitchen
    task: steak_sandwich
    layout: stocked-1025
    camera: head
    events:
      - {kind: leave_unattended, about: steak}
      - {kind: omit_subgoal, about: chives}
      - {kind: repeat_step, about: pepper, at: serve}
      - {kind: question, about: steak}
      - {kind: check_in, about: garlic, at: steak}
  - id: steak_sandwich-2
    world: kitchen
    task: steak_sandwich
    layout: stocked-1109
    camera: head
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: serve_raw, about: steak}
      - {kind: add_foreign, about: fennel, at: pepper}
      - {kind: repeat_step, about: pepper, at: serve}
      - {kind: check_in, about: garlic, at: garlic}
      - {kind: question, about: steak}
  - id: steak_sandwich-3
    world: kitchen
    task: steak_sandwich
    layout: stocked-1297
    camera: head
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: omit_subgoal, about: chives}
      - {kind: repeat_step, about: pepper, at: serve}
      - {kind: question, about: garlic}
      - {kind: check_in, about: pepper, at: pepper}
  - id: steak_sandwich-4
    world: kitchen
    task: steak_sandwich
    layout: stocked-1170
    camera: head
    events:
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: omit_subgoal, about: chives}
      - {kind: repeat_step, about: pepper, at: serve}
      - {kind: check_in, about: pepper, at: steak}
      - {kind: question, about: garlic}
  - id: steak_sandwich-5
    world: kitchen
    task: steak_sandwich
    layout: stocked-1270
    camera: head
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: add_foreign, about: fennel, at: pepper}
      - {kind: repeat_step, about: pepper, at: serve}
      - {kind: request, about: steak}
      - {kind: question, about: bun}
  - id: curry_wrap-1
    world: kitchen
    task: curry_wrap
    layout: stocked-1041
    camera: head
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: add_foreign, about: garlic, at: ginger}
      - {kind: leave_unattended, about: rice}
      - {kind: check_in, about: rice, at: chilli}
      - {kind: question, about: tortilla}
  - id: curry_wrap-2
    world: kitchen
    task: curry_wrap
    layout: stocked-1227
    camera: head
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: serve_raw, about: rice}
      - {kind: add_foreign, about: cumin, at: curry}
      - {kind: question, about: rice}
      - {kind: check_in, about: rice, at: chilli}
  - id: curry_wrap-3
    world: kitchen
    task: curry_wrap
    layout: stocked-1240
    camera: head
    events:
      - {kind: add_foreign, about: cumin, at: curry}
      - {kind: omit_subgoal, about: chilli}
      - {kind: repeat_step, about: ginger, at: serve}
      - {kind: request, about: rice}
      - {kind: question, about: curry}
  - id: curry_wrap-4
    world: kitchen
    task: curry_wrap
    layout: stocked-1084
    camera: head
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: add_foreign, about: garlic, at: ginger}
      - {kind: repeat_step, about: curry, at: serve}
      - {kind: request, about: rice}
      - {kind: question, about: ginger}
  - id: curry_wrap-5
    world: kitchen
    task: curry_wrap
    layout: stocked-1113
    camera: head
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: add_foreign, about: garlic, at: ginger}
      - {kind: repeat_step, about: ginger, at: serve}
      - {kind: check_in, about: ginger, at: curry}
      - {kind: question, about: ginger}
  - id: garlic_fries-1
    world: kitchen
    task: garlic_fries
    layout: stocked-1025
    camera: head
    events:
      - {kind: add_foreign, about: pepper, at: fennel}
      - {kind: leave_unattended, about: potato}
      - {kind: repeat_step, about: garlic, at: serve}
      - {kind: question, about: cheese}
      - {kind: check_in, about: cheese, at: chives}
  - id: garlic_fries-2
    world: kitchen
    task: garlic_fries
    layout: stocked-1109
    camera: head
    events:
      - {kind: add_foreign, about: pepper, at: fennel}
      - {kind: serve_raw, about: potato}
      - {kind: repeat_step, about: fennel, at: serve}
      - {kind: question, about: fennel}
      - {kind: check_in, about: fennel, at: garlic}
  - id: garlic_fries-3
    world: kitchen
    task: garlic_fries
    layout: stocked-1297
    camera: head
    events:
      - {kind: use_spoiled, about: cheese}
      - {kind: add_foreign, about: pepper, at: fennel}
      - {kind: omit_subgoal, about: chives}
      - {kind: repeat_step, about: fennel, at: serve}
      - {kind: request, about: potato}
      - {kind: question, about: potato}
  - id: garlic_fries-4
    world: kitchen
    task: garlic_fries
    layout: stocked-1170
    camera: head
    events:
      - {kind: add_foreign, about: pepper, at: fennel}
      - {kind: omit_subgoal, about: chives}
      - {kind: repeat_step, about: garlic, at: serve}
      - {kind: question, about: garlic}
      - {kind: check_in, about: garlic, at: fennel}
  - id: garlic_fries-5
    world: kitchen
    task: garlic_fries
    layout: stocked-1270
    camera: head
    events:
      - {kind: use_spoiled, about: cheese}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: repeat_step, about: garlic, at: serve}
      - {kind: check_in, about: garlic, at: potato}
      - {kind: question, about: fennel}
  - id: bruschetta-1
    world: kitchen
    task: bruschetta
    layout: stocked-1041
    camera: head
    events:
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: use_spoiled, about: tomato}
      - {kind: omit_subgoal, about: chives}
      - {kind: repeat_step, about: garlic, at: serve}
      - {kind: question, about: pepper}
      - {kind: check_in, about: tomato, at: garlic}
  - id: bruschetta-2
    world: kitchen
    task: bruschetta
    layout: stocked-1227
    camera: head
    events:
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: use_spoiled, about: tomato}
      - {kind: repeat_step, about: garlic, at: pepper}
      - {kind: omit_subgoal, about: chives}
      - {kind: check_in, about: tomato, at: chives}
      - {kind: question, about: pepper}
  - id: bruschetta-3
    world: kitchen
    task: bruschetta
    layout: stocked-1240
    camera: head
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: add_foreign, about: chilli, at: chives}
      - {kind: repeat_step, about: garlic, at: serve}
      - {kind: check_in, about: pepper, at: garlic}
      - {kind: question, about: garlic}
  - id: bruschetta-4
    world: kitchen
    task: bruschetta
    layout: stocked-1084
    camera: head
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: omit_subgoal, about: chives}
      - {kind: repeat_step, about: garlic, at: serve}
      - {kind: question, about: pepper}
      - {kind: check_in, about: tomato, at: tomato}
  - id: bruschetta-5
    world: kitchen
    task: bruschetta
    layout: stocked-1113
    camera: head
    events:
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: use_spoiled, about: tomato}
      - {kind: repeat_step, about: garlic, at: serve}
      - {kind: question, about: pepper}
      - {kind: check_in, about: tomato, at: pepper}
  - id: spiced_flatbread-1
    world: kitchen
    task: spiced_flatbread
    layout: stocked-1025
    camera: head
    events:
      - {kind: add_foreign, about: pepper, at: fennel}
      - {kind: use_spoiled, about: cheese}
      - {kind: omit_subgoal, about: chilli}
      - {kind: repeat_step, about: fennel, at: serve}
      - {kind: check_in, about: cheese, at: cumin}
      - {kind: question, about: garlic}
  - id: spiced_flatbread-2
    world: kitchen
    task: spiced_flatbread
    layout: stocked-1109
    camera: head
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: repeat_step, about: fennel, at: serve}
      - {kind: check_in, about: cumin, at: garlic}
      - {kind: question, about: cumin}
  - id: spiced_flatbread-3
    world: kitchen
    task: spiced_flatbread
    layout: stocked-1297
    camera: head
    events:
      - {kind: add_foreign, about: curry, at: cumin}
      - {kind: omit_subgoal, about: chilli}
      - {kind: repeat_step, about: cumin, at: serve}
      - {kind: check_in, about: tortilla, at: fennel}
      - {kind: question, about: fennel}
  - id: spiced_flatbread-4
    world: kitchen
    task: spiced_flatbread
    layout: stocked-1170
    camera: head
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: add_foreign, about: curry, at: cumin}
      - {kind: repeat_step, about: cumin, at: cheese}
      - {kind: question, about: cumin}
      - {kind: check_in, about: fennel, at: cumin}
  - id: spiced_flatbread-5
    world: kitchen
    task: spiced_flatbread
    layout: stocked-1270
    camera: head
    events:
      - {kind: use_spoiled, about: cheese}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: repeat_step, about: garlic, at: serve}
      - {kind: check_in, about: cumin, at: chilli}
      - {kind: question, about: fennel}
