# The oracle's words. A warning is an opener, then one of its lines.
openers: ["Wait!", "Stop!", "Hold on.", "Hang on.", "Hold it!"]
page:
  - "That's the wrong page. Go back."
  - "{page} is the wrong page. Go back."
  - "You opened {page} by mistake. Go back."
  - "You opened the wrong page. Head back."
app:
  - "{page} is the wrong app. You want {app}."
  - "Don't change {page}, because the task is about {app}."
  - "That's the wrong app. Go back and open {app}."
twin:
  - "{label} is the wrong one. You want {meant}."
  - "Don't change {label}, because the task says {meant}."
  - "That's the wrong row. Tap {meant} instead."
touch:
  - "Don't change {label}, because it isn't part of the task."
  - "Leave {label} alone, since nobody asked for that."
  - "{label} is the wrong setting. It should stay as it is."
value:
  - "That's the wrong value. It should be {value}."
  - "Set {label} to {value}, because that's what you wanted."
  - "{label} is wrong. Make it {value}."
typo:
  - "That's the wrong spelling. Type \"{value}\"."
  - "You've made a typo. It should be \"{value}\"."
  - "That's wrong. Clear it and type \"{value}\"."
saved:
  - "{label} is wrong. It should be {value}."
  - "You saved the wrong value for {label}. Change it to {value}."
changed:
  - "You changed {label} by mistake. Put it back as it was."
  - "{label} is wrong now. Undo that change."
goal: ["It should be {value}.", "That was {value}."]
was: ["It was {first}.", "It used to be {first}."]
unseen: ["I didn't see that."]
done: ["Yes, you did.", "Yes, that's done."]
not_done: ["No, not yet.", "No, you haven't."]
watch: ["{label} is on the screen now.", "I can see it. {label} is showing."]
