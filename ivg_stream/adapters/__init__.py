"""Ways to reach a model. Nothing here can see a world or a user."""
