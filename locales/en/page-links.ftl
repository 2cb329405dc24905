### The page's texts that name its on-demand screens, and so are needed before those are loaded.

analysis_board = Analysis board
analysis_board_text = Play both sides of any position, with the evaluation
open_analysis = Analyze
two_players = Two players
two_players_text = Play a friend, passing this device back and forth
screen_not_loaded = This screen could not be loaded. Check your connection and that the server is running, and try again.
