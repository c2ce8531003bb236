version: 1
title: clear the desk
things: [red mug on desk, blue book on desk, running lamp]
steps:
  - put red mug on shelf
  - turn off lamp
