"""Characters from Foundry VTT's actor files, with one module for each game system."""
