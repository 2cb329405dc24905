### The browser page's texts.

# The name of this language in itself, for the language switch.
language_name = English
language_menu = Language

## Everywhere

home = Home
close = Close
cancel = Cancel
delete = Delete
delete_question = Delete this game for good? Its puzzles go with it.
loading = Laying the table…
first_start = The very first start prepares the bot, which can take a minute.
not_found = Not found
not_found_text = This browser has nothing at this address. The link may be cut short, or the game deleted.
side_panel = Moves and advice
you = You
bot = Bot
opponent = Opponent
decrement = { $name }: one fewer
increment = { $name }: one more
retry = Try again
access_token = Access token
link_or_token = Link or token
connect = Connect
error-unavailable = The server does not answer. Nothing is lost: check your connection and that the server is running, and try again.
error-busy = The server is busy. Nothing is lost: try again in a moment.
error-foreign_game = This game was started on another server, or with another key, so this server cannot open it. Continue it there, or delete it on the home screen.
error-unexpected = That did not work. Your games are kept: reload the page and try again.
waiting_for_server = Waiting for the server…
second_count = { $count } s
error-unauthenticated = This server wants an access token. Scan its QR code again, or enter the token.
error-token_revoked = Your access token is no longer valid. Scan the QR code again. Your games are kept.
error-token_required_in_app = This app needs a new access token. Scan the QR code again with the camera, copy its link, and paste it here. Your games are kept.
storage_error-unwritable = This browser cannot store any more. Export a backup before you close the page.
storage_error-unreadable = Some stored data could not be read. It was set aside, and a backup includes it.
storage_error-unsynced = The server could not keep a copy of your games, so they are in this browser only.

## Home

tagline = Fungi, the card game for two, against an opponent that explains itself.
resume = Continue
new_game = New game
level = Level
who_starts = Who starts
random_starter = By lot
play = Play
learn_to_play = Learn to play
learn_to_play_text = A guided first game, one rule at a time
real_table = At a real table
real_table_text = Record a game with real cards, get hints, and review it
puzzles = Puzzles
puzzles_text =
    { $count ->
        [0] Your own mistakes, to try again
        [one] { $count } position of yours to try again
       *[other] { $count } positions of yours to try again
    }
course = Strategy course
course_text = Short lessons, with positions to solve
insights = Insights
insights_text = Which mistakes cost you the most
history = History
history_text = Results, progress and reviews
reference = Rules and cards
reference_text = Everything to look up
move_count =
    { $count ->
        [one] { $count } move
       *[other] { $count } moves
    }

## Settings

settings = Settings
theme = Theme
theme-system = System
theme-light = Light
theme-dark = Dark
animation_speed = Card movement
animation_speed-calm = Calm
animation_speed-brisk = Brisk
animation_speed-instant = Instant
tutor = Tutor: grade my moves, and warn of mistakes
confirm_taps = Touch: the first tap shows a card, the second plays it
morels_names = US card names (Morels), same rules
backup_text = Games, history and puzzles are kept in this browser only. A backup takes them to another.
backup_text_with_profile = Games, history and puzzles are kept in this browser and by the server. A backup takes them to another device.
export_backup = Export backup
import_backup = Import backup
import_result =
    { $count ->
        [0] The backup has nothing that is not here already.
        [one] Added or brought up to date: { $count } item.
       *[other] Added or brought up to date: { $count } items.
    }
import_damaged =
    { $count ->
        [one] Could not be read, and set aside: { $count } item.
       *[other] Could not be read, and set aside: { $count } items.
    }
import_not_stored = The backup could not be stored, and shows only until you close the page. Keep the file.
not_utf8 = { $name } is not UTF-8 text. Save it as UTF-8, and open it again.
not_a_backup = That file is not a backup of this page, or it is damaged. Nothing was changed.
record_not_backup = That file is the record of one game. Open it under History, with “Open a record”.
newer_backup = That backup is from a newer Funjai. Nothing was changed.
file_too_large = That file is too large to be Funjai's.
shortcuts = Keys: 1 to 8 the forest, 0 the pile, H hint, T threats, U undo, R redo, C cards, ← → in a review or a preview. A right click shows a card.

## The board

empty = empty
unknown_day = Unknown cards
unknown_night = Unknown night cards
unrevealed_card = A card that is not turned up yet
turns_left = Turns left
turns_left_exactly =
    { $count ->
        [one] This is the last turn
       *[other] { $count } turns left, this one included
    }
turns_left_range = Turns left, this one included: about { $count }, from { $min } to { $max }
point_count =
    { $count ->
        [one] { $count } point
       *[other] { $count } points
    }
dish_of_points = A dish of { $count } points
plus_points = +{ $count } pts
verb-take = Take
flavor_legend = Top left: points for each one cooked
sticks_legend = Top right: sticks for each one sold
verb-cook = Cook
verb-sell = Sell
verb-placePan = Place
verb-discard = Discard
verb-forcedPass = Pass
discards_owed =
    { $count ->
        [one] Choose { $count } card to discard
       *[other] Choose { $count } cards to discard
    }
other_variants = Other ways to cook or sell
your_turn = Your turn: tap a card to take it
their_turn = Opponent's turn
moves = Moves
dealt = The cards are dealt.
outcome-win = You win
outcome-loss = You lose
outcome-draw = A draw
winner = { $name } wins
you_resigned = You resigned
resigned_by = { $name } resigned
forfeited_by = { $name } forfeited
forfeit_cause = Cause of the forfeit: { $cause }
score_at_that_point = at that point
tie_break = Equal points, so mushrooms cooked decide: { $mine } : { $theirs }

## A game

against_level = Against { $level }
guided_game = Guided game
hint = Hint
undo = Undo
redo = Redo
cards = Cards
rules = Rules
show = Show
more = More
card_count =
    { $count ->
        [one] { $count } card
       *[other] { $count } cards
    }
this_game = This game
resign = Resign
resign_question = Give this game up? It goes into your history as a loss.
play_again = Play again
solved = Worked out to the end
thinking = Thinking… { $simulations }
simulation_count =
    { $count ->
        [one] { $count } simulation
       *[other] { $count } simulations
    }
better_move = Better
last_move = Your last move
think_again = Think again
play_anyway = Play it anyway
try_it = Try it
got_it = Got it
skip = Skip
guide_idle = Play on as you like; Hint helps. The next lesson comes when its moment does.
changed_hand_limit = Your limit is { $limit } now: baskets and fly agarics change the usual one below.
share_deal = Share this deal
share_deal_text = Whoever opens this link on this server gets the same cards and the same level.
link = Link
copy = Copy
copied = Copied.
copy_manually = The link is selected: copy it from there.
shared_deal = A shared deal
shared_deal_text = Play the same cards as the sender did, against { $level }.
play_this_deal = Play this deal

## Questions about a position

your_chance = Your chance to win
chance_of = { $name }'s chance to win
expected_lead = Expected lead
compared_with = Compared with “{ $move }”:
compared_with_best = Compared with the best:
after_best_move = With the better move
searches_differ = A grade has its own search, and here it prefers another move than the hint.
rough_hints =
    { $count ->
        [one] { $count } discarded card is unknown, so hints are rougher.
       *[other] { $count } discarded cards are unknown, so hints are rougher.
    }
all_legal_moves = All { $count } moves
not_searched = Too unpromising for the search to try.
why = Why?
why_not = Why not?
back_to_moves = Moves
play_it = Play it
grading = Grading the move…
threats = Threats
threats_after = Threats after it
threats_title = What the opponent threatens
finding_threats = Looking for threats…
line = Line
expected_line = The expected line
line_end = The table after these moves
preview_title = Preview: no move is played
preview_text = This is how play is likely to go on. An outline marks the next move. Cards that are not known yet lie face down.
preview_seen_by = The hands are shown as the other side ({ $name }) knew them.
leave_preview = Leave preview

## Learning

review = Review
review_of_replay = Review of a replay
inherited_move = Copied from the earlier game
move_caption = Move { $number } · { $name }
addressee = In the explanations, “you” means { $name }.
reviewing = Going over the game: { $graded } of { $count } moves
review_starting = Going over the game…
compare_moves = All moves
retry_move = Try it again
show_best_move = Show the best move
offer_retries = Hide the best move at a mistake, so that I can try again
retry_title = Move { $number } again
retry_question = The move in the game: { $move }. Find a better one.
back_to_review = Back to review
chance_lost = Chance to win −{ $chance }
move_points_lost = { $points } points lost
mistakes_so_far = Mistakes so far
previous = Back
next = Next
position = Move
end = End
play_on = Play on
save_record = Save
seat-first = First player
seat-second = Second player
seen_by = As seen by
unfinished_record = The record stops here, before the end of the game. You can play on.
unfinished_table = The log stops here, before the end of the game.
opponent_not_graded = The opponent's moves get no grade, because their hand is unknown.
back_to_table = Back to the table
luck_and_skill = Luck and skill
luck_and_skill_estimate = Luck and skill (an estimate)
in_points = in points of lead
by_play = Play
by_cards = Cards
costliest_moves = Costliest moves
all_moves = Every move
results_by_level = Results by level
counted_games_text = Replays, files, and games with a hint or another question, an undo or the tutor, are not counted.
outcome_short-win = Won
outcome_short-loss = Lost
outcome_short-draw = Drawn
points_lost = Points lost a decision
points_lost_text = A dot for each game, the latest on the right. Lower is better. The lines are the bot's levels.
games = Games
no_games = Finished games will be here. A record from the terminal game opens here too.
show_more = Show more
replay = replay
with_help = with help
open_record = Open a record
opened_record = Record from a file
not_a_record = { $name } is not a record of a game. Choose a file that Funjai saved.
damaged_record = { $name } is damaged, or holds a game that the rules do not allow. Save it again from where it was played.
newer_record = { $name } is from a newer Funjai. Upgrade this one to open it.
backup_not_record = { $name } is a backup. Open it in the settings, with “Import backup”.
analysis_not_record = { $name } is an analysis. Open it from the analysis board, on the home screen.
from_a_file = from a file
not_played_out = not played out
real_cards = Real table
suggest_next_level = You won { $wins } of your last { $games } games against { $level } without help. Time to move up?
try_level = Try { $level }
puzzles_left = Puzzles: { $count } left
puzzle_question = You went wrong here in one of your games. Find the best move.
puzzle_solved = Well found!
puzzle_missed = There is a better move. Try another, or see the answer.
puzzle_revealed = A star marks the best move.
show_answer = Answer
no_puzzles = No puzzles yet. Finish a game, and the mistakes that have one clear answer come back here.
no_puzzle_due = That is all for now. Each puzzle comes back later, and sooner if you missed it.
practise_anyway = Practise them all
puzzles_skipped =
    { $count ->
        [one] You skipped { $count } puzzle. It is still waiting.
       *[other] You skipped { $count } puzzles. They are still waiting.
    }
try_skipped = Try the skipped ones
remove_puzzle = Remove this puzzle
remove_puzzle_question = Remove this puzzle for good? Its game stays in the history.

## The course and the insights

course_intro = Each lesson teaches one idea, and then gives you a few positions to solve.
all_lessons = All lessons
lesson = Lesson
lesson_titled = Lesson: { $title }
next_lesson = Next lesson
next_lesson_titled = Next: { $title }
exercise = Exercise { $number }
exercise_solved = Solved
exercise_unsolved = Not solved yet
exercises_solved = { $solved } of { $count } solved
insights_intro =
    { $count ->
        [one] What your mistakes cost in your last game, by the idea that they missed.
       *[other] What your mistakes cost in your last { $count } games, by the idea that they missed.
    }
no_insights = No mistakes to show yet. Finish a game, and its review sorts them by idea.
idea_cost =
    { $count ->
        [one] { $points } points lost per game · { $count } mistake
       *[other] { $points } points lost per game · { $count } mistakes
    }
other_mistakes = Other mistakes
own_puzzles =
    { $count ->
        [one] Your puzzle
       *[other] Your { $count } puzzles
    }
costliest_case = Worst case
games_not_included =
    { $count ->
        [one] { $count } game is not included yet.
       *[other] { $count } games are not included yet.
    }
start_reviews = Review now
stop_reviews = Stop reviewing

## A real table

start_from = Start from
from_the_deal = The deal
from_the_middle = Mid-game
who_is_next = Who is next
forest_in_order = { $forest }, nearest card first
oldest_first = { $pile }, oldest first
dealt_to_you = Dealt to you
opponent_shows = Shown by the opponent, if any
known_cards = Cards known to be held
dish = Dish { $number }
deck_size = Cards left in the deck
deck_size_required = Count the cards left in the deck, without the night deck, and enter that number.
enter_discards = Enter the discard pile too
discards_unknown_text = Without it, the discarded cards count as unknown, and hints are rougher.
impossible_set_up = No game can have this set-up. Correct it; the moves are kept.
tap_cards_for = Tap cards to add them to
tap_card_to_replace = Tap the card that replaces
remove = Remove
apply = Apply
cards_to_pick = Cards to pick
no_copy_left =
    { $count ->
        [one] { $card }: its only copy is entered already. If that was a mistake, correct it first.
       *[other] { $card }: all { $count } are entered already. If one of them is wrong, correct it first.
    }
wrong_card = Wrong card? Correct it
correct_card = Correct { $card }
add_to = Add to: { $field }
remove_card = Remove { $card }
start = Start
set_up = Set-up
enter_yours = Tap the move that you make at the table.
enter_theirs = Tap the move that the opponent made.
table_kept = This game is kept in your history.
hint_free = No hints: record only, review afterwards
recording_only = Recording only: no hints until the game ends.
review_so_far = Review so far
stop_table = End here
stop_table_question = End the game here? It is reviewed, and goes into your history without a winner. If you continue it later, it counts as played with help.
turned_up = Turned up
wrong_card_short = Wrong card?
which_real_card = Which card is it really?
which_copy = Which of them is wrong?
which_to_swap = { $card }: every copy is entered already. Which of them is really { $other }? The two change places.
taken_in_move = Taken in move { $number }
entered_in_set_up = From the set-up
drawn_in_move = Turned up in move { $number }
card_was_inferred = You did not enter this card by itself: it follows from a move or from the set-up. Correct that instead.
entered_as = So far: { $move }
check_entry = Check move { $number }
reenter_entry = Enter move { $number } again
which_turned_up = What was turned up?
which_night_card = Which night card?
correct_entry = Correct move { $number }
correcting = Correcting move { $number }: enter it again. The later moves are kept.
entry_conflict = After this correction, move { $number } is impossible ({ $cause }). Enter it again, or drop the moves from there.
taken_changed = This correction changes move { $number }: { $cause }. Is that what happened at the table?
change_entry = Change move { $number }
drop_entries =
    { $count ->
        [one] Drop { $count } move
       *[other] Drop { $count } moves
    }
