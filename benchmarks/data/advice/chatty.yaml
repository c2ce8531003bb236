kitchen:
  openers:
  - "Oh, hang on just a second!"
  - "Sorry to jump in while you're cooking."
  - "Ooh, wait a moment, chef."
  - "Quick heads-up before you go any further."
  - "Hold on, I've just noticed something."
  foreign:
  - "I see you've picked up the {food}, but it isn't actually on this ticket, so let's leave it out of the dish."
  - "It looks like the {food} is about to go in. The customer didn't ask for any, so I'd pop that back."
  - "Easy mix-up in a busy kitchen, but the {food} doesn't belong in this one. Would you mind putting it away?"
  - "I just checked the order and there's no {food} on it, so you can go ahead and skip that."
  repeat:
  - "It looks like you're going for the {food} again, but it's already on the plate, so you can put that back."
  - "Good news, you've already taken care of the {food}! There's no need for any more, since the ticket only asks for it once."
  - "I remember you adding the {food} a little earlier, so let's not double up. That one can go back."
  raw:
  - "From here the {food} still looks raw to me, so I'd give it a little more time in the {heat}."
  - "I know it's tempting to move on, but that {food} isn't quite done yet. Let's keep it cooking a bit longer."
  - "I wouldn't plate the {food} just yet, as it's still undercooked. A little longer in the {heat} should do the trick."
  - "You're nearly there, but the {food} hasn't cooked through. Could you pop it back in the {heat} for a bit?"
  unattended:
  - "Your {food} looks perfectly done, and it's going to burn if it stays there, so now's the time to turn off the {heat}."
  - "I don't want to alarm you, but the {food} is right on the edge of burning. Could you get it off the heat?"
  - "It looks like the {heat} is still going with the {food} in it. Let's get that out before it burns."
  wrong_heat:
  - "I noticed the {food} has ended up at the {station}, but the ticket wants it cooked in the {heat}, so let's move it over."
  - "That's an easy one to mix up! The {food} actually belongs in the {heat} rather than the {station}."
  - "Would you mind using the {heat} for the {food} instead? The {station} isn't the right spot for this recipe."
  keep_whole:
  - "It looks like you're about to slice the {food}, but it's served whole in this dish, so there's no cutting needed."
  - "You can save yourself some work here! The {food} doesn't need chopping, it just goes into the {heat} as it is."
  - "I'd keep the {food} in one piece, since that's how the ticket has it. It can go straight in the {heat}."
  bin_item:
  - "Unfortunately that {food} was prepared the wrong way, so it's best to throw it out. Don't worry, it happens to everyone."
  - "I'm afraid we can't really use that {food} the way it is now. Let's bin it and take a fresh one."
  - "That {food} hasn't turned out how the ticket wants it, sadly, so I'd just toss it in the bin."
  bin_plate:
  - "I'm sorry to say the {food} on that plate isn't right, so the best thing is to bin the plate and start again."
  - "It's a shame, but with the {food} wrong we can't send this one out. Let's throw the plate away."
  - "I hate to be the bearer of bad news, but that plate needs to go in the bin, because the {food} is wrong."
  base_first:
  - "You're a little ahead of yourself there! The {food} is the base of this dish, so let's start with that."
  - "I notice the {food} isn't on the plate yet. Since everything else sits on top of it, I'd do that first."
  - "Just a small thing about the order: the {food} has to go on before anything else, so could you get that first?"
  missing:
  - "It's coming along nicely, but I don't see the {food} on there yet. The ticket asks for it, so let's add that now."
  - "I think the {food} may have slipped your mind. It's part of the order, so it still needs to go on."
  - "Looking at the plate, it seems we've skipped the {food}. Would you mind adding that first, since the customer's expecting it?"
  next:
  - "If you're wondering where we'd got to, the {food} is next on the ticket, so go ahead and grab that."
  - "You're doing really well so far! Let's move on to the {food} now, since that's the next line."
  - "It looks like you've got a free moment, which is perfect, because it's time to get the {food}."
  ready:
  - "I've been keeping an eye on it for you, and the {food} is done now. It looks great!"
  - "You asked me to let you know, so here's your shout: the {food} is ready."
  - "Good news from over here, that {food} looks nicely cooked through now, just the way it should be."
  added:
  - "Yes, you did! I can see the {food} sitting on the plate, so that one's taken care of."
  - "Yep, no need to worry there. I watched you put the {food} on a little earlier."
  - "Yes, it's there all right. It's easy to lose track when you're this busy, isn't it?"
  not_added:
  - "No, not just yet. I haven't seen that go on the plate, so it's still to come."
  - "Good thing you checked! No, that one hasn't been added yet, as far as I've seen."
  - "Not yet, no. I've been following along, and you just haven't got to that one so far."
  cooker:
  - "Good question! According to the ticket, the {food} gets cooked in the {heat} for this dish."
  - "That would be the {heat}. I've just had a look at the ticket to be sure."
  - "Happy to help with that. The {heat} is the one for the {food}, going by the order."
  after:
  - "Let me have a look at the ticket for you. Right after that one comes the {food}."
  - "I like that you're thinking ahead! Once that's on, the next line is the {food}."
  - "Going by the order in front of us, it'll be the {food} after that one."
  last:
  - "That's actually the very last line on the ticket, so there's nothing else after it. Nearly there!"
  - "Nothing at all, you'll be glad to hear. That one is the final item on the order."
  - "I've just checked the ticket, and nothing comes after that, since it's the last one."
home:
  any:
  - "Okay, whenever you're ready, go ahead and {step}, since that's the next thing on our list."
  - "You're doing really well so far. The next little job is to {step}, if you don't mind."
  - "All right, I think we're ready to move on. Could you {step} for me, please?"
  - "Things are coming along nicely here, so let's {step} now and keep it all moving."
  again:
  - "It looks like this one needs another go, so when you're ready, please {step} again."
  - "Sorry to have you repeat yourself, but could you {step} one more time? That should do it."
  - "We're nearly there with this bit. I'd just like you to {step} again, if that's okay."
  grab:
  - "The next thing we're going to need is the {thing}, so go ahead and pick that up when you're ready."
  - "Could you grab the {thing} for me? That's the one we need for this next part."
  - "All right, you're doing great. Let's go and get the {thing}, since that's up next."
  put:
  - "Lovely, now go ahead and set the {thing} down on the {place}, since that's where it needs to be."
  - "When you get a moment, could you pop the {thing} on the {place}? That's the spot for it."
  - "We're making good progress here. The {thing} goes on the {place} next, whenever you're ready."
  - "I think the {thing} is next on our list, so let's move it over onto the {place}."
  put_inside:
  - "Great, now you can go ahead and pop the {thing} into the {place}, since that's where it belongs."
  - "Would you mind putting the {thing} inside the {place}? That'll be one more thing ticked off."
  - "This next one is nice and easy. The {thing} just goes in the {place}, whenever you're ready."
  pour:
  - "Okay, it looks like we're ready for the next part, so go ahead and pour the {thing} into the {place}."
  - "Could you gently tip the {thing} into the {place} now? That's the next step on our list."
  - "You're doing nicely. Let's pour some from the {thing} into the {place}, since that's what comes next."
  attach:
  - "It's really starting to come together! Next, go ahead and attach the {thing} to the {place}."
  - "The {thing} is the piece we need now, so could you fit it onto the {place} for me?"
  - "All right, when you're ready, let's fix the {thing} to the {place}, as that's the next one in order."
  turn_on:
  - "I think we're ready for the {thing} now, so go ahead and switch it on whenever you like."
  - "Could you turn on the {thing} for me, please? That's the next thing we need to do."
  - "Everything's going smoothly so far. Let's get the {thing} started, since that comes next."
  turn_off:
  - "It looks like we're all finished with the {thing}, so you can go ahead and switch it off."
  - "Would you mind turning off the {thing} now? There's no need for it to stay on any longer."
  - "Nice work so far. Let's shut off the {thing} next, since we don't need it running."
  find:
  - "Don't worry, I remember where that went! Have a look in the {place} and you should find the {thing}."
  - "The last time I saw the {thing}, it was in the {place}, so that's where I'd go and get it."
  - "Good news, the {thing} isn't lost at all. It's tucked away in the {place}, so you can take it from there."
  turn_and_walk:
  - "Okay, let's get you there. Turn about {degrees} degrees to your {side}, then walk forward around {metres} metres."
  - "It's not far from here! If you turn {side} {degrees} degrees and then go straight for {metres} metres, you'll be on track."
  - "We need to head a different way, so could you rotate {degrees} degrees to the {side} and then walk {metres} metres?"
  only_turn:
  - "You're in just the right spot, so all you need to do is turn about {degrees} degrees to your {side}."
  - "Could you turn {side} by roughly {degrees} degrees for me? That'll have you facing the right way."
  - "Nearly there! It's just off to one side, so go ahead and turn {degrees} degrees to the {side}."
  only_walk:
  - "You're facing exactly the right way, so just walk forward about {metres} metres whenever you're ready."
  - "That's a good line you're on. Carry on straight ahead for around {metres} metres, if you would."
  - "It's just a little further along, so could you go forward {metres} metres for me, please?"
  reach:
  - "You're in just the right place now, so go ahead and {step} right there in front of you."
  - "Here we are, it's well within reach! You can {step} straight ahead of you now."
  - "That's perfect, you've made it. All that's left here is to {step} directly in front of you."
  openers:
  - "Oh, hang on just a moment!"
  - "Sorry to interrupt, but I've spotted something."
  - "Wait a second, before you carry on."
  - "Just a quick heads-up, if I may."
  - "Ooh, hold on there a second."
  left_turn_off:
  - "I'm glad you asked me to keep watch, because it looks like the {thing} is still switched on."
  - "You got nearly everything, but I never saw you turn off the {thing}, so I think it's still running."
  - "I hate to hold you up on your way out, but you've left the {thing} on back there."
  left_close:
  - "You were very nearly there, but it looks like the {thing} has been left standing open."
  - "I was following along as you went round, and I didn't see you close the {thing}, I'm afraid."
  - "Sorry to catch you right at the door, but I'm fairly sure the {thing} is still open."
  left_grab:
  - "It's an easy mix-up, but the one you actually need is the {thing}, so I'd take that instead."
  - "I don't think that's the one you meant to bring. Could you swap it for the {thing}? That's the right one."
  - "I'm glad I caught you in time, because it's really the {thing} you want to be taking."
  left_any:
  - "You've done almost all of it, but I think the {thing} may have slipped your mind. You still need to {step}."
  - "I've been keeping track for you, and it looks like you still need to {step}."
  - "I don't want you to kick yourself later, so I should mention that you've missed the {thing} and have yet to {step}."
  skipped_step:
  - "I think we've jumped ahead a little and missed the {thing}. No harm done, just {step} first."
  - "It looks like the {thing} got skipped along the way, so could you go back and {step}?"
  - "You're moving along nicely, but we forgot about the {thing}. Let's {step} before anything else, since that comes first."
  wrong_object:
  - "I can see you've picked up the {wrong}, but this step actually calls for the {thing}, so let's take that instead."
  - "That's an easy mix-up to make! It's the {thing} we need just now, rather than the {wrong}."
  - "Hmm, I don't think the {wrong} is the one we're after. Would you mind swapping it for the {thing}?"
  wrong_placement:
  - "I don't think that's quite the right spot. The {thing} actually goes {link} the {place}, so let's take it there."
  - "You've got the right thing, just the wrong place! Could you put the {thing} {link} the {place}, since that's where it belongs?"
  - "It looks like you're headed somewhere else with the {thing}, but it's really meant to go {link} the {place}."
  repetition:
  - "I remember you using the {thing} just a little while ago, so that's already done and you can put it back."
  - "No need to pour the {thing} a second time, I'm happy to say. You took care of that earlier."
  - "It's easy to lose track, but you've already done the {thing}, and once is plenty, so it can go back."
  stall:
  - "If you're wondering where we'd got to, no worries at all. The next thing is to {step}."
  - "It looks like you've paused for a moment. Whenever you're ready, go ahead and {step}, since that comes next."
  - "We all lose our thread sometimes! You were just about to {step}, so let's do that now."
  navigation_inefficiency:
  - "I think we might be heading the wrong way. You need the {thing}, and that's over in the {room}."
  - "You won't find the {thing} in this direction, I'm afraid, so let's make our way to the {room} instead."
  - "Just to save you some steps, the {room} is where you want to go, because that's where the {thing} is."
  where:
  - "Good question, and I'm happy to remind you. That one belongs {link} the {place}, according to our plan."
  - "That would be the {place}. It's easy to forget with so many things on the go!"
  - "No problem at all, I've been keeping track. It's meant to end up {link} the {place}."
  did:
  - "Yes, you did! I watched you do it a little earlier, so there's nothing to worry about."
  - "Yep, that one's all done and dusted. You're further along than you thought, aren't you?"
  - "Yes, that's already taken care of. It never hurts to double-check, though, so I'm glad you asked."
  did_not:
  - "No, not just yet. I haven't seen you get to that one, so it's still to come."
  - "Good thing you asked! No, that one's still on the list, but there's plenty of time."
  - "Not yet, no. I've been following along, and we simply haven't reached that part so far."
  reminder:
  - "Now that you're here, this is the friendly little reminder you asked for about the {thing}."
  - "You asked me earlier to mention the {thing} when you got here, so consider it mentioned!"
  - "Before it slips both our minds, you wanted me to remind you about the {thing} in this room."
phone:
  openers:
  - "Oh, hang on just a second!"
  - "Wait a moment, before you tap anything else."
  - "Sorry to butt in here."
  - "Oops, hold on a second."
  - "Just a quick heads-up."
  page:
  - "It looks like you've opened {page}, which isn't the page we need. No harm done, just go back."
  - "These menus are easy to get lost in! What we're after isn't under {page}, so let's head back."
  - "I think that tap landed on the wrong page, I'm afraid. Could you go back a screen for me?"
  app:
  - "Those names are easy to confuse, but you've opened {page}, and it's actually {app} we want."
  - "I'd leave {page} just as it is, since the change we're making is really meant for {app}."
  - "It looks like that's the wrong app, I'm afraid. Could you pop back and open {app} instead?"
  twin:
  - "You're very close! That one is {label}, though, and the setting we actually want is {meant}."
  - "I can see why you went for {label}, but the task is about {meant}, so let's tap that one instead."
  - "I think your finger landed on the wrong row there. Would you mind choosing {meant} rather than {label}?"
  touch:
  - "I see you're about to change {label}, but that isn't part of what we're doing, so I'd leave it alone."
  - "There's actually no need to touch {label} at all. It's fine just the way it is."
  - "Let's keep {label} as it was, if that's okay, since it wasn't one of the things you wanted to change."
  value:
  - "You've found the right setting, but that's not quite the value you wanted. It should be {value}."
  - "It looks like {label} is ending up a little off. Could you make it {value}, since that was the plan?"
  - "Nearly there! I remember you wanting {value} for {label}, so let's go with that instead."
  typo:
  - 'I think a little typo has crept in there. It should read "{value}", if you wouldn''t mind fixing it.'
  - 'These tiny keyboards are tricky! That isn''t spelled quite right, so let''s clear it and type "{value}".'
  - 'What you''ve typed doesn''t quite match what you wanted, I''m afraid. Could you change it to "{value}"?'
  saved:
  - "It looks like {label} got saved with the wrong value. That's easily fixed, just change it to {value}."
  - "I noticed that {label} didn't end up how you wanted it, I'm afraid. It really should be {value}."
  - "Sorry to send you back, but {label} isn't right at the moment. Could you set it to {value}?"
  changed:
  - "It looks like {label} got changed by accident just then. No harm done, just put it back as it was."
  - "I don't think you meant to alter {label}, since it isn't part of this. Would you mind undoing that?"
  - "That last tap changed {label}, which we didn't want, so let's set it back to how it was before."
  goal:
  - "Happy to remind you! The plan was for that one to be {value}, if I remember rightly."
  - "That one should be {value}. It's easy to lose track with so many settings, isn't it?"
  - "No problem, I've been keeping a note of it for you. You wanted it to be {value}."
  was:
  - "I do remember, as it happens! Before you changed it, that one was set to {first}."
  - "It used to be {first}. I caught sight of it on the screen before you made the change."
  - "Good question. When we first came across that setting, it was showing {first}, I believe."
  unseen:
  - "I'm sorry, I didn't actually see that one, so I can't tell you for sure."
  - "I wish I could help there, but I never got a look at it, and I'd rather not guess."
  - "That's one I didn't catch, I'm afraid. It wasn't on the screen while I was watching."
  done:
  - "Yes, you did! I saw you change that one earlier, so it's all taken care of."
  - "Yep, that one's already done, so there's nothing to worry about. You're making good progress."
  - "Yes, that's all sorted. It's always worth checking, though, so I'm glad that you asked."
  not_done:
  - "No, not just yet. I haven't seen you change that one, so it's still to come."
  - "Good thing you checked! No, you haven't got to that setting yet, but there's no rush."
  - "Not yet, no. I've been following along, and that one is still waiting on our list."
  watch:
  - "You asked me to keep an eye out, and there it is! {label} is on the screen now."
  - "Just letting you know, as promised, that I can see {label} showing on this page."
  - "Ah, here we go, that's the one you were waiting for. {label} has just come into view."
