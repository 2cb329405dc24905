"""Estimates simulations per second on this machine, so that a slice of search ends on time."""

import math

# Between slices a search must acquire the GIL, which a busy server often holds, so slices are long.
SLICE_SECONDS = 0.008
_USABLE_TIME_FRACTION = 0.85  # The speed varies.
_MIN_SAMPLE_SIMULATIONS = 100  # A smaller slice mostly measures the call's overhead.
_MIN_SLICE_SIMULATIONS = 8


class ThroughputEstimator:
    """An exponential moving average of the simulation rate."""

    def __init__(self) -> None:
        self.simulations_per_second = 100_000.0

    def get_slice_size(self, remaining_seconds: float) -> int:
        """Return the simulation count of the next slice, which should end within `remaining_seconds`."""
        seconds = min(SLICE_SECONDS, _USABLE_TIME_FRACTION * remaining_seconds)
        return _MIN_SLICE_SIMULATIONS + int(self.simulations_per_second * seconds)

    def record_sample(self, simulation_count: int, seconds: float) -> None:
        """Update the estimate with a slice of `simulation_count` simulations that took `seconds`."""
        # A full slice always counts: after a few stalls it is too small to pass either other threshold.
        min_count = min(_MIN_SAMPLE_SIMULATIONS, self.get_slice_size(math.inf))
        if simulation_count >= min_count or seconds > SLICE_SECONDS / 2:
            # Averaged, because one slice may have been preempted or have included compilation.
            rate = simulation_count / max(seconds, 1e-6)
            self.simulations_per_second = (self.simulations_per_second + rate) / 2
