"""The episode as an environment for trainers."""
