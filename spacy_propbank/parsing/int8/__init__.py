"""A frozen network on the CPU: its program, run in 8-bit products and compiled kernels."""
