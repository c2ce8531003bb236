"""Test visual AI assistants in a closed loop, at the speed they really have."""
