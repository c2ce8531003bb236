"""The live APIs in a voice run: the microphone goes up, and speech comes down."""
