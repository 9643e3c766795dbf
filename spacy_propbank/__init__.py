"""Constituency trees and PropBank semantic roles for spaCy."""
