"""The 3D engine under the kitchen and the home: a scene, a body that acts in it, and a camera.

Metres and degrees throughout. x is east, y is north and z is up; a heading is clockwise from north.
A thing's own axes are those of someone who faces it: x to the right, y away, z up from its base.
Only `render` imports numba, and only when something is drawn.
"""
