"""Text to intents, apart from acting on them."""
