"""Measures how clearly a search prefers an exercise's solutions."""

from funjai.search import Budget, suggest


def measure_margins(exercise, simulation_count, seed):
    """Return by how much the best solution beats every other move: in win probability, and in points."""
    candidates = suggest(exercise.view, Budget(simulations=simulation_count, seed=seed)).candidates
    solution = next(candidate for candidate in candidates if candidate.move in exercise.solutions)
    others = [candidate for candidate in candidates if candidate.move not in exercise.solutions]
    return (
        solution.win_probability - max(candidate.win_probability for candidate in others),
        solution.lead - max(candidate.lead for candidate in others),
    )
