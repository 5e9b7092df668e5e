"""Characters from Foundry VTT's actor files, with one module for each game system."""

from .actors import read_actors

__all__ = ["read_actors"]
