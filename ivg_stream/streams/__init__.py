"""What flows between a world and an assistant: messages, channels, JPEG and video."""
