"""Find hope speech in English, Tamil, Malayalam, Kannada and Hindi comments."""

from typing import TYPE_CHECKING, Any

from hopespeech.errors import HopeSpeechError

if TYPE_CHECKING:
    from hopespeech.model.detector import Detector, Prediction, load

__all__ = ["Detector", "HopeSpeechError", "Prediction", "load"]


def __getattr__(name: str) -> Any:
    """Import the model on first use, so that `hopespeech --help` does not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module 'hopespeech' has no attribute {name!r}")
    from hopespeech.model import detector

    return getattr(detector, name)
