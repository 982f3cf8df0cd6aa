"""Shapes, curves and samples round a lap, which know nothing of racing."""
