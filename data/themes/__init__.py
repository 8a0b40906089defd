"""Joins the model-labelled themes of `labels/` with the texts that they point into."""
