"""The tile operations: their contract, and one header for each instruction set."""
