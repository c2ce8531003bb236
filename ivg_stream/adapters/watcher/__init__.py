"""`watcher`: a small network that advises a cook from pixels and the briefing alone."""
