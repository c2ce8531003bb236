"""The workshop: a person works through a procedure at a bench. The procedure is one YAML file."""
