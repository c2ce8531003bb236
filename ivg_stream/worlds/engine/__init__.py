"""The 3D engine that the kitchen and the home share."""
