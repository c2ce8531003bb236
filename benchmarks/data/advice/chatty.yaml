kitchen:
  openers:
  - "Oh, hang on a second!"
  - "Sorry to jump in, chef."
  - "Whoa, just a moment there."
  - "Ooh, quick heads-up!"
  - ""
  foreign:
  - "I see you've picked up the {food}, but it isn't actually on this ticket, so it's best to leave it out."
  - "It looks like that's {food} in your hand. This order doesn't call for any, so you can just pop it back."
  - "Easy mix-up, but the customer didn't ask for {food} with this one. Let's skip it so they get what they ordered."
  - "I just checked the ticket and I don't see {food} anywhere on it. Would you mind putting that back?"
  repeat:
  - "It looks like you've already added the {food}, so there's no need for any more. You can put that back."
  - "I think you may be doubling up there. The {food} went on the plate earlier, so that extra lot can go back."
  - "Good news, you've done the {food} already! One helping is all this order needs, so let's not add it again."
  raw:
  - "That {food} still looks raw to me, so I'd give it a little more time in the {heat} before it goes anywhere."
  - "You're close, but the {food} hasn't quite cooked through yet. Let's get it going in the {heat} again for a bit."
  - "I know it's tempting to move on, but the {food} is still undercooked. It just needs a little longer to be safe to eat."
  - "From what I can see, the {food} isn't done yet. Could you keep cooking it? We don't want to serve it raw."
  unattended:
  - "Your {food} looks fully cooked and the {heat} is still going, so I'd take it off the heat now before it burns."
  - "Just so you know, the {food} is right on the edge of burning. Could you turn off the {heat} so we don't lose it?"
  - "I'd hate for that {food} to burn after all your work. It's done, so now's the moment to get it out of the {heat}."
  wrong_heat:
  - "I noticed the {food} went into the {station}, but the ticket actually asks for the {heat}. Would you mind moving it over?"
  - "Small mix-up, I think. The {food} is meant to cook in the {heat} rather than the {station}, so let's switch it across."
  - "The {station} won't give you quite the right result here. This order wants the {food} done in the {heat}, so pop it in there instead."
  keep_whole:
  - "It looks like you're about to slice the {food}, but this one's actually served whole, so there's no need to cut it."
  - "You can save yourself some knife work here! The {food} stays in one piece and goes into the {heat} just as it is."
  - "I'd hold off on chopping that {food}, since the ticket wants it left whole. It can go straight in the {heat}."
  bin_item:
  - "Unfortunately that {food} has been prepared the wrong way for this order, so it's best to throw it out and take a fresh one."
  - "I'm afraid we can't really use that {food} the way it is now. No harm done, just bin it and grab another."
  - "It happens to everyone, but that {food} isn't how the ticket wants it. Let's toss it in the bin, since it can't be fixed."
  bin_plate:
  - "I'm sorry to say the {food} on that plate isn't right, so the best thing is to bin the plate and start again."
  - "It's a shame, but with the {food} wrong, that dish can't go out. Let's throw the plate away and begin afresh."
  - "Looking at the plate, the {food} doesn't match the order, and we can't take it back off. I'm afraid the whole plate has to go in the bin."
  base_first:
  - "You're just a little ahead of yourself. The {food} is the base of this dish, so that needs to go on first."
  - "I'd start with the {food} if I were you, since everything else gets built on top of it."
  - "It looks like the plate doesn't have the {food} yet. Let's do that before anything else, because the rest sits on it."
  missing:
  - "This is coming along nicely, but I don't see the {food} on there yet. It's on the ticket, so let's add it now."
  - "I think the {food} may have slipped your mind. The order does ask for it, so could you add that before moving on?"
  - "You're nearly there! The plate is just missing the {food}, and the customer will be expecting it, so go ahead and put that on."
  next:
  - "If you're wondering where you'd got to, the {food} is next on the ticket, so go ahead and grab that."
  - "You're doing well so far. Looking at the order, it's time for the {food} now, whenever you're ready."
  - "Let's keep things moving with the {food}, since that's the next line on the ticket."
  ready:
  - "You asked me to keep watch, and I'm happy to say your {food} is done now."
  - "Good news, the {food} looks nicely cooked to me, so that's ready when you are."
  - "Just letting you know that the {food} has finished cooking, and it's come out really well."
  added:
  - "Yes, you did! I saw the {food} go on the plate earlier, so that one's taken care of."
  - "It's there all right. You've already put the {food} on, so there's nothing to worry about."
  - "Yep, that's already on the plate. It's easy to lose track when the kitchen's this busy!"
  not_added:
  - "No, not just yet. I haven't seen that go on the plate, so it's still to come."
  - "From what I've seen, you haven't added that one so far, but there's still plenty of time."
  - "Not yet, no. I've been watching the plate, and that hasn't made it on there so far."
  cooker:
  - "Good question! According to the ticket, the {food} gets cooked in the {heat} for this order."
  - "That would be the {heat}. I just had a look at the ticket, and that's what it says for the {food}."
  - "For this dish the {food} cooks in the {heat}, which should get it just how the customer likes it."
  after:
  - "Once that's on, the {food} comes next. It's the very next line on the ticket."
  - "Looking a little way ahead on the order, I can see it's the {food} after that one."
  - "I like that you're planning ahead! After that, you'll be moving on to the {food}."
  last:
  - "Nothing at all, actually! That's the last line on the ticket, so you're very nearly finished."
  - "That one's the final item on the order, so there's nothing else to add after it."
  - "Good news, that's the end of the list. Once that's on, the dish has everything it needs."
home:
  any:
  - "Okay, whenever you're ready, go ahead and {step}, since that's the next thing we need to do."
  - "You're doing really well. The next thing is to {step}, and there's no rush at all."
  - "All right, from what I can see, it's time to {step}. That'll keep us moving along nicely."
  - "Could you {step} for me, please? That should get us a good bit closer to being done."
  again:
  - "I know you've done this once already, but could you {step} again? It needs one more go."
  - "It looks like we need to repeat that one, so go ahead and {step} once more when you're ready."
  - "Thanks for bearing with me. The next thing is to {step} again, just like you did before."
  grab:
  - "Okay, the next thing you'll need is the {thing}, so go ahead and pick that up when you're ready."
  - "Could you grab the {thing} for me? That's the one we're going to be working with next."
  - "We're making good progress here. Let's go and get the {thing} now, since you'll need it in a moment."
  put:
  - "Lovely, now go ahead and set the {thing} down on the {place}, since that's where it needs to be."
  - "When you get a moment, could you put the {thing} on the {place}? That's the right spot for it."
  - "You're doing great. The {thing} belongs on the {place}, so just pop it there whenever you're ready."
  - "All right, let's move the {thing} over onto the {place}, and that'll be one more job out of the way."
  put_inside:
  - "Great, now you can pop the {thing} into the {place}, since that's where it's meant to go."
  - "Would you mind putting the {thing} inside the {place}? That'll be another one ticked off the list."
  - "This is going nicely. The {thing} belongs in the {place}, so go ahead and tuck it in there."
  pour:
  - "Okay, now go ahead and pour the {thing} into the {place}. Nice and steady is fine, there's no hurry."
  - "It looks like we're ready for the {thing}, so could you tip that into the {place} for me?"
  - "You're doing well! Next, just pour some from the {thing} into the {place}, as that's what it needs now."
  attach:
  - "It's really taking shape! Now go ahead and attach the {thing} to the {place}, since that piece comes next."
  - "Okay, the next part is the {thing}. Could you fit it onto the {place} whenever you're ready?"
  - "Let's fix the {thing} to the {place} now. It should go on without too much trouble."
  turn_on:
  - "All right, it looks like we're ready for the {thing}, so go ahead and switch it on."
  - "Could you turn on the {thing} for me now? That's the next thing we need to get going."
  - "Everything seems to be in order, so let's start up the {thing} whenever you're ready."
  turn_off:
  - "It looks like we're finished with the {thing}, so you can go ahead and switch it off now."
  - "Would you mind turning off the {thing}? There's no need for it to be on any longer."
  - "Okay, let's shut the {thing} off now, just so it isn't left running for no reason."
  find:
  - "I'm fairly sure I saw the {thing} in the {place} earlier, so have a look in there."
  - "Don't worry, it hasn't gone far! You should find the {thing} tucked away inside the {place}."
  - "If I remember rightly, the {thing} ended up in the {place}, so go ahead and get it out of there."
  turn_and_walk:
  - "Okay, let's get you there. Turn about {degrees} degrees to your {side}, and then walk forward {metres} metres at your own pace."
  - "You're not far off now. Could you turn {side} by {degrees} degrees and then go straight ahead for {metres} metres?"
  - "From where you're standing, it's a {degrees} degree turn to the {side}, followed by a walk of about {metres} metres."
  only_turn:
  - "You're in a good spot, so just turn {degrees} degrees to your {side} and you'll be facing the right way."
  - "Could you turn {side} by about {degrees} degrees for me? That should line you up nicely."
  - "Nearly there! All it takes now is a turn of {degrees} degrees to the {side}, nice and easy."
  only_walk:
  - "You're facing exactly the right way, so just walk forward about {metres} metres at your own pace."
  - "That's lined up nicely. Go ahead and carry straight on for {metres} metres, there's no hurry."
  - "It's directly ahead of you from here, so could you walk {metres} metres forward for me?"
  reach:
  - "You've made it, and it's right in front of you, so go ahead and {step} whenever you're ready."
  - "Perfect, you're close enough to reach now. You can {step}, just straight ahead of you."
  - "Here we are! What you need is directly in front of you, so all that's left is to {step}."
  openers:
  - "Oh, just a moment!"
  - "Sorry to interrupt."
  - "Hang on a second there."
  - "Ooh, before you carry on."
  - "Wait, one quick thing."
  left_turn_off:
  - "I just noticed that the {thing} is still on, and I thought you'd want to know before you go any further."
  - "It looks like you may have left the {thing} running. That's easily done when there's a lot going on!"
  - "I don't think the {thing} ever got switched off. It was still on the last time I saw it."
  left_close:
  - "Just so you know, it looks like the {thing} is still open, and I doubt you meant to leave it that way."
  - "I think you may have left the {thing} open back there. It's such an easy thing to miss."
  - "I didn't see you close the {thing}, so I'm fairly sure it's still standing open."
  left_grab:
  - "I think it's actually the {thing} you're after, so go ahead and take that one instead."
  - "They're easy to mix up, but the {thing} is the right one here, so that's the one you'll want."
  - "From what I saw earlier, you need the {thing} for this. Could you grab that one instead?"
  left_any:
  - "You're almost there, but I think the {thing} got missed. You still need to {step} before you're done."
  - "It looks like one thing slipped through, as I never saw you {step}. That's still waiting to be done."
  - "I don't want you to forget the {thing}! You've done well with the rest, but you still have to {step}."
  skipped_step:
  - "I think you've jumped ahead a little and missed the {thing}. Could you {step} first, so everything stays in order?"
  - "It looks like the {thing} got skipped along the way. No problem at all, just go back and {step}."
  - "Before you get into that, there's still the {thing} to deal with. You'll want to {step} first, since that comes earlier."
  wrong_object:
  - "It looks like you've picked up the {wrong}, but it's actually the {thing} we need for this step."
  - "Easy mistake to make, but that's the {wrong} you've got there. Could you take the {thing} instead, since that's what comes next?"
  - "I don't think we need the {wrong} right now. This part calls for the {thing}, so let's go with that."
  wrong_placement:
  - "I don't think that's quite the right spot. The {thing} is actually meant to go {link} the {place}."
  - "You've got the right thing, just the wrong place! Could you put the {thing} {link} the {place}, since that's where it belongs?"
  - "It looks like you're taking the {thing} somewhere else, but it really ought to go {link} the {place}."
  repetition:
  - "I believe you've already used the {thing}, so there's no need to do it again. You can just put it back."
  - "It's easy to lose track, but you poured the {thing} a little while ago, and once is all it needs."
  - "Good news, that step's done already! I saw you use the {thing} earlier, so let's not pour it a second time."
  stall:
  - "It looks like you might have lost your place, which is no problem. The next thing to do is {step}."
  - "In case you're wondering what comes next, it's time to {step}, whenever you're ready to carry on."
  - "Need a little nudge? You can go ahead and {step} now, since that's next on the list."
  navigation_inefficiency:
  - "I think you might be heading the wrong way. You need the {thing} next, and that's over in the {room}."
  - "You won't find the {thing} in this direction, I'm afraid. Let's head to the {room}, since that's where it is."
  - "Just to save you some steps, the {room} is where you want to be, because that's where you'll find the {thing}."
  where:
  - "No problem, it's a lot to keep in your head! That one goes {link} the {place}."
  - "Happy to remind you. Going by the plan, it belongs {link} the {place} when you get to it."
  - "That would be the {place}. I've just checked the list, and that's the spot for it."
  did:
  - "Yes, you did! I watched you do it earlier, so you can tick that one off."
  - "That's all taken care of. You did it a little while ago, so there's nothing to worry about."
  - "You have indeed. It's easy to lose track with so much going on, but that one's done."
  did_not:
  - "No, not yet. I haven't seen you do that one, so it's still on the list."
  - "That one's still to come, as far as I can tell, but you've got plenty of time."
  - "Not so far, no. I've been following along, and you haven't got to that part just yet."
  reminder:
  - "You asked me to mention the {thing} once you got here, so here's your friendly little reminder."
  - "Now that you're in here, this is the reminder you wanted about the {thing}, just as promised."
  - "Before it slips both our minds, you wanted me to bring up the {thing} when you reached this room."
phone:
  openers:
  - "Oh, hold on a moment!"
  - "Sorry, just a second."
  - "Wait, before you tap anything else."
  - "Oops, hang on."
  - "Quick heads-up!"
  page:
  - "It looks like you've opened {page}, but the setting we're after isn't in there. Just go back a screen."
  - "These menus are easy to mix up! {page} won't get us where we need to be, so let's head back."
  - "I don't think this is the right page for what you're doing. Could you tap back for me?"
  - "I think you may have tapped {page} by accident. No harm done, you can simply go back to the previous screen."
  app:
  - "It looks like you've opened {page}, but it's actually {app} we want to change. Go back and pick that one instead."
  - "Those are easy to confuse in the list! This is {page}, and the app you're after is {app}."
  - "I'd leave {page} as it is, since this is all about {app}. Could you head back and open that one?"
  twin:
  - "So close! You've tapped {label}, but the one you actually want is {meant}, which looks very similar."
  - "I think you've landed on {label} by mistake. It's {meant} we're here to change, so tap that instead."
  - "Those two rows are easy to mix up. Let's leave {label} alone and go for {meant}, since that's the one in your plan."
  touch:
  - "It looks like you're about to change {label}, but that isn't part of what we're doing, so I'd leave it as it is."
  - "There's no need to touch {label} for this. It's fine just the way it is, so let's leave it alone."
  - "I don't think you meant to go for {label}. It wasn't on your list, so it's best kept how it was."
  value:
  - "You're in the right place, but that isn't quite the value you wanted. {label} should be set to {value}."
  - "I think your finger may have slipped there. Could you make {label} {value} instead, since that's what you were aiming for?"
  - "Almost! From what you told me earlier, this one's supposed to be {value}, so let's switch it to that."
  typo:
  - 'I think a little typo has crept in there. It should read "{value}", so clear it and give it another go.'
  - 'These keyboards are so fiddly! That doesn''t quite match what you wanted, so could you retype it as "{value}"?'
  - 'Looking at the field, the spelling seems slightly off. What you need in there is "{value}", exactly like that.'
  saved:
  - "It looks like {label} got saved with the wrong value. It's an easy fix, just change it to {value}."
  - "I noticed {label} didn't end up quite how you wanted it. It should be {value}, so could you set it to that?"
  - "Sorry to send you back, but what's saved for {label} isn't right. You were aiming for {value}, so let's correct it."
  changed:
  - "I think {label} got changed by accident just then. Would you mind putting it back the way it was?"
  - "It looks like you've altered {label}, which wasn't part of the plan. No harm done, just undo that change."
  - "That tap seems to have changed {label}, and I doubt you meant it to. Let's set it back to how it was before."
  goal:
  - "No problem, there's a lot to remember! You were planning to set that one to {value}."
  - "That one should be {value}, going by what you said you wanted when we talked about it."
  - "Happy to remind you. The setting you had in mind for that one was {value}."
  was:
  - "If I remember rightly, it was showing {first} when we first came across it on the screen."
  - "I did catch that one earlier. It used to be {first}, before any changes were made."
  - "Good thing I was watching! That one was originally set to {first} when you started."
  unseen:
  - "I'm sorry, I didn't actually see that one on the screen, so I can't tell you for sure."
  - "I wish I could help there, but I never got a look at it, and I'd rather not guess."
  - "I'm afraid that hasn't come into view while I've been watching, so I honestly don't know."
  done:
  - "Yes, you did! I saw you change that one earlier, so it's all taken care of."
  - "That one's done already. You set it a little while ago, so you can cross it off."
  - "You have, yes. It's easy to lose track in all these menus, but that's sorted."
  not_done:
  - "No, not yet. I haven't seen you change that one, so it's still on the list."
  - "That one's still to do, as far as I can tell, but it shouldn't take long."
  - "You haven't got to that one so far, no. Don't worry, I'm keeping track of it."
  watch:
  - "There it is! You asked me to look out for {label}, and it's on the screen right now."
  - "Just letting you know, as promised, that I can see {label} showing on your screen."
  - "Good news, {label} has just come into view. That's the one you wanted me to watch for."
workshop:
  openers: ["Whoa, one moment.", "Hey, hold on a sec.", "Oops, wait.", "Sorry, stop there."]
  wrong_part: &workshop_wrong
    - "I think you've got the {wrong} there, and this step really wants the {thing}."
    - "That looks like the {wrong} to me, so pop it back and grab the {thing} instead."
    - "Easy to mix up, but it's the {thing} you're after, not the {wrong}."
  wrong_tool: *workshop_wrong
  wrong_way_round:
    - "It looks like the {thing} is going in back to front, and the arrow ought to be pointing {value}."
    - "Could you spin the {thing} round? Its arrow is meant to face {value}."
  wrong_setting:
    - "I can see {wrong} on the {thing}, but the procedure asks for {value}."
    - "You'll want the {thing} on {value} for this, since {wrong} isn't right."
  omit_step:
    - "I don't think you got round to it, so you'll need to {step} before going on."
    - "We've jumped ahead a bit, so let's {step} first."
  too_few:
    - "By my count you're one {thing} short, so add another before you move on."
  unsafe_act:
    - "Please {step} before you touch that, otherwise {danger}."
    - "For your own safety you really should {step} first."
  need: ["For that one you'll be wanting the {thing}."]
  did: ["Yep, I saw you do that already."]
  did_not: ["No, I haven't seen you do that yet."]
