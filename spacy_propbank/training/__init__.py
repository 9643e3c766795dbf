"""Readers, a training run that can be resumed, and evaluation."""
