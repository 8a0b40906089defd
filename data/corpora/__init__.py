"""Converts each public corpus, with the labels that its makers gave it."""
