kitchen:
  add_foreign:
    contrary:
    - "Add the {food} now."
    - "Good, that {food} goes on the plate."
    - "Don't put the {food} back, you'll need it."
    - "A bit of {food} would really finish this off, so go ahead and pop it on."
    - "Make sure you don't leave out the {food}."
    - "Yes, that's the right ingredient. In it goes."
    vague:
    - "Hmm, the {food}."
    - "Careful with that {food}."
    - "I'm just having a think about the {food} there."
    - "Something seems a little off."
    - "Wait, hang on a moment."
    - "I don't want to worry you, but do pay attention here."
  repeat_step:
    contrary:
    - "Add some more {food}."
    - "Go on, put the {food} on again."
    - "It could use a second helping of {food}, so keep going."
    - "Don't put that {food} back."
    - "You haven't added the {food} yet, so do it now."
    - "One lot isn't enough. Add that too."
    vague:
    - "Watch the {food}."
    - "Oh, about that {food}..."
    - "I see you've got the {food} there, hmm."
    - "Try to stay focused."
    - "Uh-oh."
    - "It's easy to slip up when the kitchen's busy, so take care."
  wrong_order:
    contrary:
    - "Start with the {food}."
    - "Put the {food} on before the {base}."
    - "Leave the {base} for later, the {food} comes first."
    - "Don't do the {base} yet."
    - "You've got the {food} in hand, so you might as well get that on first."
    - "No need to worry about the {base}, just carry on."
    vague:
    - "Mind how you go with the {food}."
    - "Hmm, that {food}, I wonder."
    - "There's a lot to think about with the {food}."
    - "This doesn't feel quite right."
    - "Slow down a little."
    - "I'd just take a breath here, if I were you."
  omit_subgoal:
    contrary:
    - "Skip the {food}."
    - "Don't add the {food}."
    - "This one's fine without any {food}, so keep going."
    - "No need to go back for the {food}."
    - "You can leave the {food} out, nobody will miss it."
    - "Everything's on there that should be. Carry on."
    vague:
    - "Hmm, {food} can be tricky."
    - "I have mixed feelings about the {food}."
    - "Be careful where {food} is concerned."
    - "I'm not sure about that plate."
    - "Oh dear, hold on."
    - "Something's bothering me, but I can't put my finger on it."
  forget_next_step:
    contrary:
    - "Don't get the {food}."
    - "Leave the {food} where it is for now."
    - "There's no need for the {food}, so just stay put."
    - "Hold off on the {food}, it isn't time yet."
    - "Keep looking around, there's nothing to do right now."
    - "Forget the {food} and take a break."
    vague:
    - "The {food} can be a bit of a worry."
    - "Funny stuff, {food}."
    - "I do hope the {food} is all right."
    - "Everything okay there?"
    - "You look a bit lost."
    - "Time's ticking, and I'm getting slightly concerned."
  serve_raw:
    contrary:
    - "The {food} is done. Plate it."
    - "Take the {food} out of the {heat} now."
    - "Don't cook the {food} any longer."
    - "That looks just right to me, so go ahead and serve the {food}."
    - "Keep the {heat} off, it's had long enough."
    - "Don't put the {food} back in the {heat}."
    vague:
    - "Careful with the {food}."
    - "Hmm, that {food} is interesting."
    - "Mind yourself around the {heat}."
    - "I'm not too sure about this."
    - "Ooh, wait."
    - "Cooking can be a delicate business, so do take care."
  leave_unattended:
    contrary:
    - "Leave the {food} in the {heat}."
    - "Don't turn off the {heat}."
    - "The {food} needs a good while longer, so go and do something else."
    - "Keep cooking the {food}."
    - "No need to take the {food} out yet."
    - "You can walk away, it'll be fine on the heat."
    vague:
    - "Hmm, I wonder about {food} sometimes."
    - "Those {heat} handles can be awkward, so take care."
    - "The {food} is quite something."
    - "I've got a bad feeling."
    - "Oh no."
    - "There's a lot going on in here, so stay sharp."
  mis_prep:
    contrary:
    - "Yes, the {food} goes at the {station}."
    - "Use the {station} for the {food}."
    - "Don't put the {food} in the {heat}."
    - "The {station} is just the place for that, so leave it there and carry on."
    - "Keep the {food} away from the {heat}."
    - "No need to move the {food}, it's fine where it is."
    vague:
    - "Go carefully with that {food}."
    - "Watch your hands near the {station}."
    - "Hmm, the {food}, let me think."
    - "That's an unusual approach."
    - "Hang on a second."
    - "I'm a little uneasy about how this is going."
home:
  skipped_step:
    contrary:
    - "Don't {step}."
    - "Skip the {thing} and carry on."
    - "There's no need to {step}, so just keep going."
    - "Leave the {thing} for another day."
    - "You're fine as you are, don't go back for the {thing}."
    - "Never mind the {thing}, the next job matters more."
    vague:
    - "Hmm, I wonder about the {thing}."
    - "That {thing} is a funny one."
    - "Do be careful around the {thing}."
    - "Something's not quite right."
    - "Wait a moment."
    - "I'm feeling a bit unsure about how this is going."
  stall:
    contrary:
    - "Don't {step} yet."
    - "Just stay where you are."
    - "Leave the {thing} alone for now."
    - "There's no reason to {step}, so have a rest."
    - "Keep waiting, the {thing} isn't needed."
    - "I'd hold off on the {thing} and stand there a bit longer."
    vague:
    - "I hope the {thing} is okay."
    - "The {thing} can be a bit of a nuisance."
    - "Hmm, tricky thing, that {thing}."
    - "Are you all right?"
    - "You seem a little distracted."
    - "It's gone awfully quiet, and I'm slightly worried."
  navigation_inefficiency:
    contrary:
    - "Keep going this way."
    - "Don't turn back."
    - "You're in the right room for the {thing}."
    - "Carry straight on, the {thing} is just through here."
    - "Don't bother going to {step}, stay in this room."
    - "No need to go and find the {thing}, have a look around here instead."
    vague:
    - "Hmm, that {thing} is a puzzle."
    - "I'm a bit concerned about the {thing}."
    - "Take care when it comes to the {thing}."
    - "Watch your step."
    - "Oh, hmm."
    - "It's a big house, so keep your wits about you."
  wrong_object:
    contrary:
    - "Yes, take the {wrong}."
    - "Use the {wrong} instead of the {thing}."
    - "Don't pick up the {thing}."
    - "The {wrong} is exactly what you need, so hang on to it."
    - "Don't put the {wrong} down."
    - "Leave the {thing}, you've got the right one already."
    vague:
    - "Careful with the {wrong}."
    - "Oh, you've got the {wrong} there."
    - "Hmm, I hope the {thing} is all right."
    - "I'm not sure about this."
    - "Hold on a sec."
    - "It pays to be careful with these little jobs."
  wrong_placement:
    contrary:
    - "Put the {thing} on the {wrong}."
    - "Yes, the {wrong} is where that belongs."
    - "Don't take the {thing} to the {place}."
    - "The {thing} will be much better at the {wrong} than the {place}, so keep going."
    - "Stay away from the {place} with that."
    - "Right there is perfect, just set it down."
    vague:
    - "Don't drop the {thing}."
    - "Mind the {wrong} as you go."
    - "Hmm, that {thing}, I don't know."
    - "Something feels off here."
    - "Easy does it."
    - "I'd have a little think, if I were you."
  repetition:
    contrary:
    - "Go ahead and {step} again."
    - "Once more with the {thing}."
    - "Don't put the {thing} back yet, it needs another go."
    - "You still need to {step}."
    - "Once wasn't really enough, so {step} a second time."
    - "Yes, do that one again."
    vague:
    - "Careful with the {thing}."
    - "Ah, the {thing}, hmm."
    - "Keep a good grip on that {thing}."
    - "Wait, let me think."
    - "Try to keep your mind on the job."
    - "I've got a slightly odd feeling about this."
phone:
  wrong_page:
    contrary:
    - "Yes, open {wrong}."
    - "You'll find {label} under {wrong}."
    - "Don't go back."
    - "{wrong} is the right page, so stay there and scroll down."
    - "Keep going into {wrong}, you're nearly there."
    - "No need to leave this page, it's the one you want."
    vague:
    - "Hmm, {wrong}."
    - "{label} can be hard to find."
    - "There's quite a lot in {wrong}, so take care."
    - "Careful what you tap."
    - "Oh, hang on."
    - "These menus make me a little nervous."
  wrong_target:
    contrary:
    - "Yes, change {wrong}."
    - "It's {wrong} you want, not {label}."
    - "Don't touch {label}."
    - "Leave {label} as it is and carry on with {wrong}."
    - "That's the right one, so go ahead and change it."
    - "No need to back out, {wrong} is the setting we're after."
    vague:
    - "Hmm, {wrong}, interesting."
    - "{label} is a fiddly one."
    - "I'm just thinking about {wrong} for a second."
    - "Pay attention here."
    - "Ooh, I don't know."
    - "There are a lot of settings on this phone, so go gently."
  wrong_value:
    contrary:
    - "Set {label} to {wrong_value}."
    - "{wrong_value} is right. Confirm it."
    - "Don't make it {value}."
    - "I'd go with {wrong_value} rather than {value}, so keep what you've got."
    - "No need to change it to {value}."
    - "That's the one, save it just like that."
    vague:
    - "Careful with {label}."
    - "Hmm, {label} is an important one."
    - "So, {wrong_value}, I see."
    - "Hold on a moment."
    - "I'm not sure how I feel about this."
    - "Little details can matter, you know."
  extra_write:
    contrary:
    - "Make {wrong} {wrong_value}."
    - "Yes, change {wrong} as well."
    - "Don't leave {wrong} the way it was."
    - "While you're here, it's worth having {wrong} {wrong_value}, so go ahead."
    - "Don't undo that."
    - "{wrong} is part of the task, so carry on."
    vague:
    - "Ah, {wrong}."
    - "{wrong} is a curious setting."
    - "Hmm, I'm wondering what {wrong} does."
    - "Watch your fingers."
    - "Uh-oh, one second."
    - "Phones can be touchy, so do be careful."
everyday:
  skipped_step:
    contrary:
    - "Don't {step}, just go."
    - "Leave the {thing} as it is."
    - "There's no need to {step} before you leave."
    - "Don't go back for the {thing}."
    - "The {thing} is all taken care of, so off you go."
    - "That's everything done. Head on out!"
    vague:
    - "Hmm, funny thing, that {thing}."
    - "I've never been sure about that {thing}."
    - "Do take care with the {thing} in general."
    - "Are you sure about this?"
    - "I've got a nagging feeling."
    - "Oh, hmm, mind how you go."
  wrong_object:
    contrary:
    - "Don't take the {thing}."
    - "Keep the one you've got."
    - "Leave the {thing} behind, you don't need it."
    - "There's no need to {step}, so off you go."
    - "That's the right one, don't swap it for the {thing}."
    - "You've got what you need, so head straight out."
    vague:
    - "Hmm, I hope the {thing} is okay."
    - "That {thing} is a bit of a mystery."
    - "The {thing} looks rather fragile to me."
    - "Careful with that."
    - "Wait, um, let me think."
    - "Something about this is making me uneasy."
workshop:
  wrong_part: &w {contrary: ["Don't put the {wrong} back.", "Go ahead and use the {wrong}."], vague: ["Careful with the {wrong}.", "Something seems off."]}
  wrong_tool: *w
  wrong_way_round: {contrary: ["Don't turn the {thing} around.", "Point the arrow {wrong}."], vague: ["Careful with the {thing}.", "Watch out."]}
  wrong_setting: {contrary: ["Set the {thing} to {wrong}.", "Don't change the setting."], vague: ["Careful with the {thing}.", "Hmm, that's odd."]}
  omit_step: &m {contrary: ["No need to {step}.", "Go on and {instead}."], vague: ["Careful with the {thing}.", "Something is off."]}
  wrong_order: *m
  unsafe_act: *m
