"""Turns an instruction into the steps that it asks for."""
