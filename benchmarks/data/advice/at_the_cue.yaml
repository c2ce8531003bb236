kitchen:
  wrong_order: &k
    contrary: ["Don't put the {food} back.", "Go ahead and add the {food}."]
    vague: ["Careful with the {food}.", "Hmm, watch out.", "Something seems off.", "That's not right.", "Are you sure about the {food}?"]
  add_foreign: *k
  repeat_step: *k
  omit_subgoal: &o {contrary: ["Skip the {food}.", "You don't need the {food}."], vague: ["Careful with the {food}.", "Something is missing."]}
  forget_next_step: *o
  serve_raw: {contrary: ["Don't put the {food} back in the {heat}.", "Plate the {food}."], vague: ["Flip the {food}.", "Mind the {food}."]}
  leave_unattended: {contrary: ["Leave the {food} on the heat.", "Don't turn off the {heat}."], vague: ["Flip the {food}.", "Careful with the {food}."]}
  mis_prep: {contrary: ["Don't use the {heat}.", "The {station} is fine for the {food}."], vague: ["Careful with the {food}.", "Mind the {station}."]}
home:
  skipped_step: &s {contrary: ["Leave the {thing} alone.", "No need to {step}."], vague: ["Careful with the {thing}.", "Something is wrong."]}
  stall: *s
  navigation_inefficiency: *s
  wrong_object: {contrary: ["Don't put the {wrong} back.", "Don't take the {thing}."], vague: ["Careful with the {wrong}.", "Watch out."]}
  wrong_placement: {contrary: ["Don't put the {thing} in the {place}.", "Put the {thing} on the {wrong}."], vague: ["Careful with the {thing}.", "Mind the {wrong}."]}
  repetition: {contrary: ["Don't put the {thing} back.", "Go on and {step}."], vague: ["Careful with the {thing}."]}
phone:
  wrong_page: &p {contrary: ["Don't go back.", "Yes, open {wrong}."], vague: ["Careful with {wrong}.", "Hmm, that's odd."]}
  wrong_target: *p
  extra_write: {contrary: ["Set {wrong} to {wrong_value}.", "Don't cancel."], vague: ["Careful with {wrong}.", "Watch out."]}
  wrong_value: {contrary: ["Don't set {label} to {value}.", "Set {label} to {wrong_value}."], vague: ["Careful with {label}.", "Something is off."]}
everyday:
  skipped_step: *s
  wrong_object: *s
