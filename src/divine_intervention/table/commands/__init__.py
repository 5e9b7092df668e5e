"""The commands, grouped by task. `catalog` gathers them."""
