"""The network in torch, and its export to the frozen form that `parsing` runs."""
