"""Pictures of trees and roles."""

from .pictures import render

__all__ = ["render"]
