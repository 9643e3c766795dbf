"""Readers, a training run that can be resumed, labelling for distillation, and evaluation."""
