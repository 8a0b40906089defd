"""Tests of the conversion, on tiny inputs and without the network."""
