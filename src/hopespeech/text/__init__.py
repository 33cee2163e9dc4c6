"""Normalising and scripts: the same code in training and scoring."""
