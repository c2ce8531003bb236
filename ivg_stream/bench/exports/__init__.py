"""A run in the forms that other benchmarks and tools read."""
