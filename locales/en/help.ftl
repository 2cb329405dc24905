### The command-line help of the commands in cli/play.py.

command_play = Play against the bot.
command_table = Get hints in a game with real cards.
command_hint = Rank the moves of a position, or ask about one.
command_review = Go over a finished game: its chart, its mistakes, and each move.
# $others and $last together list the tags of all languages.
lang = { $others } or { $last }. [default: by locale]
server = HOST:PORT. [default: a private one]
token = The server's bearer token.
tls = Use TLS, trusting the system's authorities.
ca_file = Use TLS, trusting this PEM file.
new = Do not offer to resume a game.
json = Print the service's reply as JSON.
time_ms = The time limit of a search, in milliseconds.
simulations = The simulation limit of a search.
level = beginner, casual, skilled, expert or master; or 1 to 5.
first = Who starts: me, bot or random.
deal_seed = The same seed gives the same deal and the same bot.
tutor = Offer to take back a blunder.
name = Yours, for the record.
view_file = A View as JSON, or - for standard input.
threads = The number of search threads.
search_seed = Makes the search repeatable.
record_file = A game's record, or - for standard input. [default: your last game]
seat = Whose moves; 0 started. [default: yours, or else both]
command_learn = Take the strategy course: lessons with positions to solve.
command_puzzles = Solve the positions of your own mistakes.
command_insights = See which ideas of strategy cost you most.
question_move = The move that the question is about, as it is typed in a game.
why = Explain MOVE, or else the best move.
threats = List what the opponent threatens after MOVE, or else after a pass.
line = Show the expected line after MOVE, or else after the best move.
step = Step through the game, and hide the better moves until asked. [default: in a terminal]
grading_simulations = Grade moves faster and less reliably, with this simulation limit.
lesson = A lesson's number, name or title. [default: the list of lessons]
puzzle_lesson = Only the puzzles of the lesson with this number, name or title.
all_puzzles = Include the puzzles that are solved.
