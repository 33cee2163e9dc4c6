"""The detector, the model folder format and the bundled weights."""
