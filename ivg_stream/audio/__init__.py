"""Sound: samples, the microphone, and the models that speak and transcribe."""
