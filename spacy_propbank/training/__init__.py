"""Everything that changes weights: losses, pruning, distillation, readers and resumable runs."""
