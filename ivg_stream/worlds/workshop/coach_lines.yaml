# The oracle's words. A warning is an opener, then one of its lines.
openers: ["Wait!", "Stop!", "Hold on.", "Hang on.", "Hold it!"]
wrong_part: &wrong
  - "That's the wrong one. You need the {thing}."
  - "Don't use the {wrong}, because this step takes the {thing}."
  - "The {wrong} is wrong here. Use the {thing}."
  - "Put the {wrong} back, since it should be the {thing}."
wrong_tool: *wrong
wrong_way_round:
  - "The {thing} is backwards. Its arrow should point {value}."
  - "Turn the {thing} around, because the arrow must point {value}."
  - "The {thing} is the wrong way round."
wrong_setting:
  - "Set the {thing} to {value}, because it's on {wrong}."
  - "The setting on the {thing} is wrong. It should be {value}."
  - "The {thing} is set wrong. Change it to {value}."
omit_step:
  - "You skipped a step. {Step} first."
  - "{Step} first, because that comes before this."
  - "You forgot to {step}."
too_few:
  - "One {thing} is missing."
  - "Fit another {thing} to the {place}, because you're one short."
unsafe_act:
  - "{Step} first, because {danger}."
  - "You need to {step}, because {danger}."
need: ["It's the {thing}.", "That step is the {thing}."]
did: ["Yes, you did.", "Yes, that's done."]
did_not: ["No, not yet.", "No, you haven't."]
