from .strategies import lines, planes

__all__ = ["lines", "planes"]
