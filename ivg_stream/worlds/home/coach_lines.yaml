# The oracle's words. First, an instruction for each verb.
any: ["{step}.", "Now {step}.", "Please {step}.", "Next, {step}."]
again: ["Now {step} again."]
grab: ["Pick up the {thing}.", "Take the {thing}.", "Go and get the {thing}.", "Grab the {thing}."]
put: ["Put the {thing} on the {place}.", "Place the {thing} on the {place}.", "The {thing} goes on the {place}.",
  "Now move the {thing} onto the {place}.", "Could you set the {thing} on the {place}?"]
put_inside: ["Put the {thing} in the {place}.", "Place the {thing} inside the {place}.",
  "The {thing} goes in the {place}.", "Now pop the {thing} into the {place}."]
pour: ["Pour the {thing} into the {place}.", "Now tip the {thing} into the {place}.",
  "Pour some from the {thing} into the {place}."]
attach: ["Attach the {thing} to the {place}.", "Now fit the {thing} onto the {place}.", "Fix the {thing} to the {place}."]
turn_on: ["Turn on the {thing}.", "Switch the {thing} on.", "Now start the {thing}."]
turn_off: ["Turn off the {thing}.", "Switch the {thing} off.", "Now shut off the {thing}."]
find: ["Look in the {place} for the {thing}.", "Get the {thing} out of the {place}.",
  "You'll find the {thing} in the {place}.", "Take the {thing} from the {place}."]

# To a user who cannot see.
turn_and_walk: ["Turn {side} {degrees} degrees, then walk forward {metres} metres.",
  "Turn {degrees} degrees to your {side} and walk {metres} metres.",
  "Rotate {degrees} degrees {side}. Then go forward {metres} metres."]
only_turn: ["Turn {side} {degrees} degrees.", "Now turn {degrees} degrees to your {side}."]
only_walk: ["Walk forward {metres} metres.", "Go straight ahead {metres} metres."]
reach: ["{step} right in front of you.", "Now {step} straight ahead."]

# Warnings. Each is said after an opener.
openers: ["Wait!", "Stop!", "Hold on.", "Hang on.", "Wait a second."]
left_turn_off: ["You've left the {thing} on.", "The {thing} is still on.", "You haven't turned off the {thing}."]
left_close: ["You've left the {thing} open.", "The {thing} is still open.", "You haven't closed the {thing}."]
left_grab: ["You need the {thing}, because that's the right one.", "Take the {thing} instead."]
left_any: ["You forgot the {thing}.", "You've missed the {thing}.", "You still need to {step}."]
skipped_step: ["You've skipped the {thing}. First {step}.", "You forgot the {thing}. Go back and {step}.",
  "You missed the {thing}, so {step} first."]
wrong_object: ["That's the wrong thing. You need the {thing}.", "The {wrong} is the wrong one. Take the {thing}.",
  "Don't use the {wrong}, because this step needs the {thing}."]
wrong_placement: ["That's the wrong place. The {thing} goes {link} the {place}.",
  "Put the {thing} {link} the {place}, because that's where it belongs."]
repetition: ["You've already used the {thing}. Put it back.", "Don't pour the {thing} again, because you've done that."]
stall: ["Now {step}, because that comes next.", "{step}, since that's the next step."]
navigation_inefficiency: ["You're going the wrong way. You need the {thing}, in the {room}.",
  "Go to the {room}, because you need the {thing}."]

# Answers.
where: ["It belongs {link} the {place}.", "That would be the {place}."]
did: ["Yes, you did.", "Yes, that's done."]
did_not: ["No, not yet.", "No, that's still to come."]
reminder: ["Here's your reminder about the {thing}.", "You asked me to mention the {thing} here."]
