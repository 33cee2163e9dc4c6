"""The one training loop, and the steps that build the bundled model. Needs the `research` extra."""
