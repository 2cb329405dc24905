"""The copies of browser histories that `funjai web` keeps. `funjai serve` does not use this package."""
