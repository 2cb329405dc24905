"""Analysis on top of the search: reasons, grades, reviews and variance reduction."""
