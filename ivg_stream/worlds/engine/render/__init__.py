"""Pictures of a scene: a kit for models, and a software rasteriser that gives the same bytes every time."""
