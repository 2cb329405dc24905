"""The search benchmarks: of the built-in searches (`measurements`), and of any arena player (`runner`)."""
