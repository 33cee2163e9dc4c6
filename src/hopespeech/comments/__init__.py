"""Readers, one for each source of comments, and the writers."""
