"""A run's scores, summed up as data, tables, plots and a page."""
