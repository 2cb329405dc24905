"""The value, policy and belief network: its features, its weights and its compiled forward pass."""
