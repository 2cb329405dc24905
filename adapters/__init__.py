"""Adapters for reinforcement learning frameworks. Each module requires the package extra of the same name."""
