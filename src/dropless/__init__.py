"""What a lab notebook imports. It loads on first use, so that the command line starts fast."""

lazy from . import model, views
lazy from .lab import Trial, until
lazy from .notebook import Lab, OnCall, expect
lazy from .run import Traffic

__all__ = ["Lab", "OnCall", "Traffic", "Trial", "expect", "model", "until", "views"]
