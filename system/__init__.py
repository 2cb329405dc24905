"""Platform utilities that are independent of the game: files, CPU count, standard streams and text input."""
