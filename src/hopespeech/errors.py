"""The one error that users are meant to see."""


class HopeSpeechError(Exception):
    """A problem with the user's input or set-up. Its message is one line that names the cause."""
