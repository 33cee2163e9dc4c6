"""The five papers' systems: recipes as data, and the blocks that they name. Training needs the `research` extra."""
