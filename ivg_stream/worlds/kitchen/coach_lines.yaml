# The oracle's words. A warning is an opener, then one of its lines.
openers: ["Wait!", "Stop!", "Hold on.", "Hang on.", "Wait a second.", "Hold it!", ""]
shouts: ["Wait!", "Stop!"]
mouldy:
  - "That {food} is mouldy. Throw it away."
  - "Bin that {food}, because it has mould on it."
  - "Don't use that {food}. It has gone off."
foreign:
  - "Don't add the {food}. It isn't on the ticket."
  - "No {food} in this one, because the ticket doesn't list it."
  - "Put the {food} back. It doesn't belong in this dish."
  - "That's {food}, which is the wrong ingredient. Put it away."
  - "Leave out the {food}, since the order doesn't call for it."
  - "Skip the {food}. The customer didn't ask for any."
repeat:
  - "Don't add more {food}. It's already on the plate."
  - "You've already added the {food}. Put that back."
  - "No more {food}, because it's on there already."
  - "Put the {food} back, since you've done that step."
raw:
  - "The {food} is still raw. Cook it some more."
  - "That {food} isn't done yet. Put it back in the {heat}."
  - "Keep cooking the {food}, because it's still raw."
  - "Your {food} is undercooked. It needs longer in the {heat}."
  - "Don't plate the {food} yet. It's raw."
unattended:
  - "Take the {food} off the heat. It's about to burn."
  - "The {food} is going to burn. Turn off the {heat}."
  - "Turn off the {heat}, or the {food} will burn."
  - "Your {food} is about to burn. Get it off the heat."
  - "Get the {food} out of the {heat} before it burns."
wrong_heat:
  - "The {food} is in the wrong place. Use the {heat}."
  - "Cook the {food} in the {heat}, because the ticket says so."
  - "Don't use the {station}. The {food} goes in the {heat}."
  - "Take the {food} out of the {station}. It belongs in the {heat}."
keep_whole:
  - "Don't cut the {food}. It should stay whole."
  - "Don't slice the {food}, because it's served whole."
  - "No need to chop the {food}. It goes in the {heat} as it is."
  - "The {food} should stay whole. Put it in the {heat}."
bin_item:
  - "Throw that {food} away. It was prepared the wrong way."
  - "That {food} is wrong now. Bin it and take a fresh one."
bin_plate:
  - "Throw the plate away, because the {food} is wrong."
  - "The {food} on that plate is wrong. Bin the plate and start again."
base_first:
  - "Start with the {food}, because it's the base."
  - "Do the {food} first. It goes on before anything else."
  - "You've skipped the {food}. It has to go on first."
  - "Get the {food} first, since everything else sits on it."
missing:
  - "You forgot the {food}. Add it now."
  - "The {food} is missing. It's on the ticket."
  - "Add the {food} first, because the order needs it."
  - "You've skipped the {food}. It still has to go on."
  - "Don't forget the {food}. The ticket asks for it."
next:
  - "Get the {food} next, since that's the next line."
  - "Grab the {food}. It's next on the ticket."
  - "Now do the {food}, because it comes next."
ready: ["The {food} is done.", "Your {food} is ready.", "That {food} is cooked now."]
added: ["Yes, the {food} is on the plate.", "Yes, you did.", "Yes, it's there."]
not_added: ["No, not yet.", "No, that's still to come.", "Not yet."]
cooker: ["The {food} cooks in the {heat}.", "The ticket says the {heat}.", "That would be the {heat}."]
after: ["After that comes the {food}.", "The next line is the {food}.", "Then it's the {food}."]
last: ["That's the last line, so nothing else.", "Nothing, that's the last one."]
