"""Metrics, intervals and behaviour checks."""
