"""TeX as pages write it, parsed into functions of numbers."""
