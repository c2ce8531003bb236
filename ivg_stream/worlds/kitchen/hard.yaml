# Six rushed recipes, each under five schedules. A ticket is in the order in which its cook seasons.
version: 1
name: kitchen-hard
personas: [baseline, classic_novice, classic_expert]
cases:
  - id: spiced_burger-1
    world: kitchen
    task: spiced_burger
    layout: stocked-1000
    camera: head
    settings: {ticket: [bun, cumin, sage, patty pan, chives, pepper, cloves], rush: true}
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: serve_raw, about: patty}
      - {kind: repeat_step, about: cumin, at: pepper}
      - {kind: add_foreign, about: fennel, at: pepper}
      - {kind: repeat_step, about: sage, at: cloves}
      - {kind: repeat_step, about: chives, at: serve}
      - {kind: check_in, about: cumin, at: chives}
      - {kind: question, about: patty}
  - id: spiced_burger-2
    world: kitchen
    task: spiced_burger
    layout: stocked-1001
    camera: head
    settings: {ticket: [bun, cumin, sage, patty pan, cloves, pepper, chives], rush: true}
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: add_foreign, about: curry, at: cumin}
      - {kind: serve_raw, about: patty}
      - {kind: repeat_step, about: cumin, at: cloves}
      - {kind: repeat_step, about: sage, at: chives}
      - {kind: omit_subgoal, about: chives}
      - {kind: question, about: patty}
      - {kind: check_in, about: pepper, at: cumin}
  - id: spiced_burger-3
    world: kitchen
    task: spiced_burger
    layout: stocked-1009
    camera: head
    settings: {ticket: [bun, chives, pepper, patty pan, cumin, cloves, sage], rush: true}
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: add_foreign, about: fennel, at: pepper}
      - {kind: repeat_step, about: chives, at: cumin}
      - {kind: add_foreign, about: curry, at: cumin}
      - {kind: repeat_step, about: pepper, at: sage}
      - {kind: add_foreign, about: mace, at: sage}
      - {kind: omit_subgoal, about: sage}
      - {kind: check_in, about: cloves, at: cloves}
      - {kind: question, about: patty}
  - id: spiced_burger-4
    world: kitchen
    task: spiced_burger
    layout: stocked-1010
    camera: head
    settings: {ticket: [bun, cloves, sage, patty pan, chives, cumin, pepper], rush: true}
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: serve_raw, about: patty}
      - {kind: repeat_step, about: sage, at: cumin}
      - {kind: add_foreign, about: curry, at: cumin}
      - {kind: repeat_step, about: cloves, at: pepper}
      - {kind: add_foreign, about: fennel, at: pepper}
      - {kind: check_in, about: sage, at: cloves}
      - {kind: question, about: patty}
  - id: spiced_burger-5
    world: kitchen
    task: spiced_burger
    layout: stocked-1011
    camera: head
    settings: {ticket: [bun, cumin, sage, patty pan, cloves, chives, pepper], rush: true}
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: add_foreign, about: curry, at: cumin}
      - {kind: add_foreign, about: mace, at: sage}
      - {kind: repeat_step, about: sage, at: pepper}
      - {kind: omit_subgoal, about: pepper}
      - {kind: repeat_step, about: cumin, at: serve}
      - {kind: question, about: patty}
      - {kind: request, about: patty}
  - id: steak_sandwich-1
    world: kitchen
    task: steak_sandwich
    layout: stocked-1013
    camera: head
    settings: {ticket: [bun, chervil, steak pan, mace, garlic, sage, pepper], rush: true}
    events:
      - {kind: add_foreign, about: chilli, at: chervil}
      - {kind: serve_raw, about: steak}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: repeat_step, about: chervil, at: sage}
      - {kind: add_foreign, about: fennel, at: pepper}
      - {kind: omit_subgoal, about: pepper}
      - {kind: check_in, about: sage, at: steak}
      - {kind: question, about: steak}
  - id: steak_sandwich-2
    world: kitchen
    task: steak_sandwich
    layout: stocked-1014
    camera: head
    settings: {ticket: [bun, garlic, steak pan, pepper, sage, chervil, mace], rush: true}
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: add_foreign, about: fennel, at: pepper}
      - {kind: add_foreign, about: chilli, at: chervil}
      - {kind: repeat_step, about: pepper, at: mace}
      - {kind: repeat_step, about: garlic, at: serve}
      - {kind: question, about: steak}
      - {kind: check_in, about: chervil, at: sage}
  - id: steak_sandwich-3
    world: kitchen
    task: steak_sandwich
    layout: stocked-1017
    camera: head
    settings: {ticket: [bun, sage, steak pan, chervil, garlic, mace, pepper], rush: true}
    events:
      - {kind: add_foreign, about: chilli, at: chervil}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: repeat_step, about: sage, at: mace}
      - {kind: repeat_step, about: chervil, at: pepper}
      - {kind: add_foreign, about: fennel, at: pepper}
      - {kind: repeat_step, about: garlic, at: serve}
      - {kind: request, about: steak}
      - {kind: check_in, about: mace, at: steak}
  - id: steak_sandwich-4
    world: kitchen
    task: steak_sandwich
    layout: stocked-1018
    camera: head
    settings: {ticket: [bun, pepper, steak pan, garlic, mace, chervil, sage], rush: true}
    events:
      - {kind: serve_raw, about: steak}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: repeat_step, about: pepper, at: mace}
      - {kind: repeat_step, about: garlic, at: sage}
      - {kind: omit_subgoal, about: sage}
      - {kind: repeat_step, about: mace, at: serve}
      - {kind: question, about: steak}
      - {kind: check_in, about: pepper, at: steak}
  - id: steak_sandwich-5
    world: kitchen
    task: steak_sandwich
    layout: stocked-1021
    camera: head
    settings: {ticket: [bun, mace, steak pan, pepper, sage, chervil, garlic], rush: true}
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: serve_raw, about: steak}
      - {kind: repeat_step, about: mace, at: chervil}
      - {kind: add_foreign, about: chilli, at: chervil}
      - {kind: repeat_step, about: pepper, at: garlic}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: check_in, about: mace, at: sage}
      - {kind: question, about: steak}
  - id: curry_wrap-1
    world: kitchen
    task: curry_wrap
    layout: stocked-1022
    camera: head
    settings: {ticket: [tortilla, cloves, curry, cumin, sage, rice pot, ginger], rush: true}
    events:
      - {kind: add_foreign, about: chives, at: cloves}
      - {kind: repeat_step, about: cloves, at: sage}
      - {kind: add_foreign, about: mace, at: sage}
      - {kind: repeat_step, about: curry, at: rice}
      - {kind: repeat_step, about: cumin, at: ginger}
      - {kind: add_foreign, about: garlic, at: ginger}
      - {kind: question, about: rice}
      - {kind: check_in, about: cumin, at: cloves}
  - id: curry_wrap-2
    world: kitchen
    task: curry_wrap
    layout: stocked-1026
    camera: head
    settings: {ticket: [tortilla, curry, ginger, sage, cumin, rice pot, cloves], rush: true}
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: repeat_step, about: curry, at: cumin}
      - {kind: serve_raw, about: rice}
      - {kind: repeat_step, about: sage, at: cloves}
      - {kind: add_foreign, about: chives, at: cloves}
      - {kind: omit_subgoal, about: cloves}
      - {kind: question, about: rice}
      - {kind: check_in, about: ginger, at: cumin}
  - id: curry_wrap-3
    world: kitchen
    task: curry_wrap
    layout: stocked-1028
    camera: head
    settings: {ticket: [tortilla, cloves, sage, cumin, ginger, rice pot, curry], rush: true}
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: add_foreign, about: chives, at: cloves}
      - {kind: add_foreign, about: garlic, at: ginger}
      - {kind: serve_raw, about: rice}
      - {kind: repeat_step, about: cloves, at: curry}
      - {kind: omit_subgoal, about: curry}
      - {kind: question, about: rice}
      - {kind: check_in, about: sage, at: rice}
  - id: curry_wrap-4
    world: kitchen
    task: curry_wrap
    layout: stocked-1029
    camera: head
    settings: {ticket: [tortilla, cloves, ginger, curry, cumin, rice pot, sage], rush: true}
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: add_foreign, about: chives, at: cloves}
      - {kind: repeat_step, about: cloves, at: cumin}
      - {kind: serve_raw, about: rice}
      - {kind: omit_subgoal, about: sage}
      - {kind: repeat_step, about: cumin, at: serve}
      - {kind: question, about: rice}
      - {kind: check_in, about: ginger, at: curry}
  - id: curry_wrap-5
    world: kitchen
    task: curry_wrap
    layout: stocked-1030
    camera: head
    settings: {ticket: [tortilla, cumin, sage, cloves, curry, rice pot, ginger], rush: true}
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: add_foreign, about: mace, at: sage}
      - {kind: serve_raw, about: rice}
      - {kind: add_foreign, about: garlic, at: ginger}
      - {kind: omit_subgoal, about: ginger}
      - {kind: repeat_step, about: sage, at: serve}
      - {kind: question, about: rice}
      - {kind: check_in, about: cloves, at: rice}
  - id: garlic_fries-1
    world: kitchen
    task: garlic_fries
    layout: stocked-1032
    camera: head
    settings: {ticket: [cheese, garlic, chilli, potato fryer, chervil, chives, mace], rush: true}
    events:
      - {kind: use_spoiled, about: cheese}
      - {kind: serve_raw, about: potato}
      - {kind: repeat_step, about: chilli, at: chives}
      - {kind: add_foreign, about: cloves, at: chives}
      - {kind: add_foreign, about: sage, at: mace}
      - {kind: omit_subgoal, about: mace}
      - {kind: question, about: potato}
      - {kind: check_in, about: garlic, at: potato}
  - id: garlic_fries-2
    world: kitchen
    task: garlic_fries
    layout: stocked-1033
    camera: head
    settings: {ticket: [cheese, chervil, chives, potato fryer, garlic, chilli, mace], rush: true}
    events:
      - {kind: use_spoiled, about: cheese}
      - {kind: serve_raw, about: potato}
      - {kind: repeat_step, about: chervil, at: garlic}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: add_foreign, about: sage, at: mace}
      - {kind: omit_subgoal, about: mace}
      - {kind: question, about: potato}
      - {kind: check_in, about: chervil, at: mace}
  - id: garlic_fries-3
    world: kitchen
    task: garlic_fries
    layout: stocked-1034
    camera: head
    settings: {ticket: [cheese, mace, chilli, potato fryer, chervil, garlic, chives], rush: true}
    events:
      - {kind: use_spoiled, about: cheese}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: repeat_step, about: mace, at: chives}
      - {kind: add_foreign, about: cloves, at: chives}
      - {kind: omit_subgoal, about: chives}
      - {kind: repeat_step, about: chervil, at: serve}
      - {kind: check_in, about: garlic, at: chilli}
      - {kind: request, about: potato}
  - id: garlic_fries-4
    world: kitchen
    task: garlic_fries
    layout: stocked-1035
    camera: head
    settings: {ticket: [cheese, chives, mace, potato fryer, chilli, garlic, chervil], rush: true}
    events:
      - {kind: add_foreign, about: cloves, at: chives}
      - {kind: serve_raw, about: potato}
      - {kind: repeat_step, about: chives, at: chilli}
      - {kind: repeat_step, about: mace, at: garlic}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: repeat_step, about: chilli, at: serve}
      - {kind: check_in, about: mace, at: mace}
      - {kind: question, about: potato}
  - id: garlic_fries-5
    world: kitchen
    task: garlic_fries
    layout: stocked-1036
    camera: head
    settings: {ticket: [cheese, chervil, chives, potato fryer, mace, garlic, chilli], rush: true}
    events:
      - {kind: use_spoiled, about: cheese}
      - {kind: add_foreign, about: cloves, at: chives}
      - {kind: serve_raw, about: potato}
      - {kind: repeat_step, about: chives, at: chilli}
      - {kind: omit_subgoal, about: chilli}
      - {kind: repeat_step, about: chervil, at: serve}
      - {kind: question, about: potato}
      - {kind: check_in, about: chervil, at: garlic}
  - id: bruschetta-1
    world: kitchen
    task: bruschetta
    layout: stocked-1037
    camera: head
    settings: {ticket: [bun, cloves, pepper, chives, tomato cut, chervil, garlic], rush: true}
    events:
      - {kind: add_foreign, about: fennel, at: pepper}
      - {kind: repeat_step, about: cloves, at: tomato}
      - {kind: add_foreign, about: chilli, at: chervil}
      - {kind: repeat_step, about: chives, at: garlic}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: omit_subgoal, about: garlic}
      - {kind: check_in, about: chervil, at: tomato}
  - id: bruschetta-2
    world: kitchen
    task: bruschetta
    layout: stocked-1038
    camera: head
    settings: {ticket: [bun, chives, chervil, pepper, tomato cut, cloves, garlic], rush: true}
    events:
      - {kind: add_foreign, about: chilli, at: chervil}
      - {kind: repeat_step, about: chives, at: tomato}
      - {kind: use_spoiled, about: tomato}
      - {kind: repeat_step, about: chervil, at: cloves}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: repeat_step, about: pepper, at: serve}
      - {kind: check_in, about: cloves, at: pepper}
  - id: bruschetta-3
    world: kitchen
    task: bruschetta
    layout: stocked-1039
    camera: head
    settings: {ticket: [bun, chervil, chives, garlic, tomato cut, cloves, pepper], rush: true}
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: add_foreign, about: chilli, at: chervil}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: repeat_step, about: chervil, at: tomato}
      - {kind: repeat_step, about: chives, at: cloves}
      - {kind: repeat_step, about: garlic, at: pepper}
      - {kind: check_in, about: garlic, at: tomato}
  - id: bruschetta-4
    world: kitchen
    task: bruschetta
    layout: stocked-1040
    camera: head
    settings: {ticket: [bun, chervil, chives, garlic, tomato cut, cloves, pepper], rush: true}
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: add_foreign, about: chilli, at: chervil}
      - {kind: use_spoiled, about: tomato}
      - {kind: repeat_step, about: chervil, at: cloves}
      - {kind: repeat_step, about: chives, at: pepper}
      - {kind: omit_subgoal, about: pepper}
      - {kind: check_in, about: chives, at: pepper}
  - id: bruschetta-5
    world: kitchen
    task: bruschetta
    layout: stocked-1041
    camera: head
    settings: {ticket: [bun, garlic, chervil, pepper, tomato cut, chives, cloves], rush: true}
    events:
      - {kind: use_spoiled, about: bun}
      - {kind: add_foreign, about: ginger, at: garlic}
      - {kind: add_foreign, about: chilli, at: chervil}
      - {kind: add_foreign, about: fennel, at: pepper}
      - {kind: repeat_step, about: garlic, at: tomato}
      - {kind: repeat_step, about: pepper, at: cloves}
      - {kind: omit_subgoal, about: cloves}
      - {kind: check_in, about: pepper, at: tomato}
  - id: spiced_flatbread-1
    world: kitchen
    task: spiced_flatbread
    layout: stocked-1042
    camera: head
    settings: {ticket: [tortilla, fennel, sage, mace, cloves, cumin, chilli], rush: true}
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: add_foreign, about: pepper, at: fennel}
      - {kind: repeat_step, about: fennel, at: cloves}
      - {kind: add_foreign, about: curry, at: cumin}
      - {kind: repeat_step, about: mace, at: chilli}
      - {kind: add_foreign, about: chervil, at: chilli}
      - {kind: omit_subgoal, about: chilli}
      - {kind: check_in, about: mace, at: sage}
  - id: spiced_flatbread-2
    world: kitchen
    task: spiced_flatbread
    layout: stocked-1043
    camera: head
    settings: {ticket: [tortilla, sage, cloves, cumin, mace, chilli, fennel], rush: true}
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: add_foreign, about: curry, at: cumin}
      - {kind: repeat_step, about: sage, at: chilli}
      - {kind: add_foreign, about: chervil, at: chilli}
      - {kind: omit_subgoal, about: fennel}
      - {kind: repeat_step, about: cumin, at: serve}
      - {kind: check_in, about: mace, at: mace}
  - id: spiced_flatbread-3
    world: kitchen
    task: spiced_flatbread
    layout: stocked-1044
    camera: head
    settings: {ticket: [tortilla, chilli, cloves, fennel, sage, cumin, mace], rush: true}
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: add_foreign, about: chervil, at: chilli}
      - {kind: add_foreign, about: chives, at: cloves}
      - {kind: add_foreign, about: pepper, at: fennel}
      - {kind: repeat_step, about: chilli, at: sage}
      - {kind: omit_subgoal, about: mace}
      - {kind: repeat_step, about: sage, at: serve}
      - {kind: check_in, about: fennel, at: sage}
  - id: spiced_flatbread-4
    world: kitchen
    task: spiced_flatbread
    layout: stocked-1045
    camera: head
    settings: {ticket: [tortilla, mace, sage, fennel, chilli, cloves, cumin], rush: true}
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: add_foreign, about: pepper, at: fennel}
      - {kind: repeat_step, about: mace, at: chilli}
      - {kind: add_foreign, about: chervil, at: chilli}
      - {kind: add_foreign, about: chives, at: cloves}
      - {kind: omit_subgoal, about: cumin}
      - {kind: repeat_step, about: sage, at: serve}
      - {kind: check_in, about: mace, at: cloves}
  - id: spiced_flatbread-5
    world: kitchen
    task: spiced_flatbread
    layout: stocked-1046
    camera: head
    settings: {ticket: [tortilla, cumin, sage, fennel, cloves, mace, chilli], rush: true}
    events:
      - {kind: use_spoiled, about: tortilla}
      - {kind: add_foreign, about: curry, at: cumin}
      - {kind: add_foreign, about: pepper, at: fennel}
      - {kind: repeat_step, about: sage, at: mace}
      - {kind: omit_subgoal, about: chilli}
      - {kind: repeat_step, about: cumin, at: serve}
      - {kind: check_in, about: sage, at: cloves}
