"""Boards as the searches read them: anything that can give the cells of a block."""
