### The terminal's texts.

you = You
bot = Bot
opponent = Opponent
sticks =
    { $count ->
        [one] { $count } stick
       *[other] { $count } sticks
    }
none = none
header = You { $mine } : { $theirs } { $other } | deck { $deck }
named_header = { $own }: { $mine }, { $other }: { $theirs } | deck { $deck }
hand = hand { $size }/{ $limit }
supplies = sticks { $sticks }, empty pans { $pans }, baskets { $baskets }
poisoned = POISONED
known_cards = Holds
unknown_day = { $count } unknown
unknown_night =
    { $count ->
        [one] { $count } night card
       *[other] { $count } night cards
    }
dishes = Dishes
forest = Forest (x: cannot take)
my_hand = Your hand { $size }/{ $limit }
values_heading = flavor/sticks
free = free
decays_next = free, rots
decay = Decay { $size }/4
cleared_in =
    { $count ->
        [1] cleared after this turn
       *[other] cleared in { $count } turns
    }
with_night = ({ $day }+night)
only_night = (night)
can_cook = cook { $points }
options_heading = Type
# An ending that is left out of the short form of a card's name.
name_suffix = {""}
must_discard = Over the limit by { $count }. Type the number or name of a card to discard:
prompt = >{" "}
hint_heading = Chance to win, expected final lead in points, move:
hint_go = 'go' plays the first. Also: why, why not MOVE, threats, line, hint all.
hint_stats = { DECIMAL($simulations) } simulations in { NUMBER($ms, maximumFractionDigits: 0, useGrouping: 0) } ms
hint_solved = The ending is solved.
compiling = Compiling the search. This happens once, and takes up to half a minute.
unknown_level = '{ $word }' is not a level. The levels are { $levels }.
unknown_starter = '{ $word }' cannot start. Choose me, bot or random.
nothing_to_undo = There is nothing to take back.
line_too_long = That line is longer than { $limit } characters, and was ignored.
turn_undone = Took back the last turn.
saved = The game is saved. 'funjai { $command }' resumes it.
not_saved = This turn could not be saved: { $cause }
current_unsaved = The game as it stands now is not saved.
previous_unsaved = The previous game was not saved as it last stood.
not_recorded = The finished game could not be recorded: { $cause }
not_deleted = The saved game could not be deleted: { $cause }
results_unreadable = The tally cannot be read: { $cause }
results_invalid_lines = Lines of { $path } that cannot be read, and are not counted: { $count }
key_missing = { $path } was left alone: the key that sealed it is not in { $keys }. Add the old key there to resume it.
server_keys = the key file of { $server }
damaged_save = { $path } is damaged and was left alone: { $cause }
other_server = { $path } belongs to another server ({ $server }) and was left alone.
local_server = the local one
unfinished_games = Unfinished games:
ask_resume = Resume? (Enter or a number resumes, n starts anew, 'x 1' deletes){" "}
file_unreadable = { $path }: { $cause }
not_utf8 = { $path } is not UTF-8 text. Save it as UTF-8, and try again.
outcome_win = You win, { $mine } to { $theirs }!
outcome_loss = You lose, { $mine } to { $theirs }.
outcome_draw = A draw, { $mine } to { $theirs }.
tie_break = Mushrooms cooked decided it: { $mine } to { $theirs }.
results = Won-lost-drawn: { $levels }.
record_saved = To see this again: funjai review { $path }
ask_play_again = Again? (y, n, r: review, m: mistakes, a: analyze, or a level){" "}
reviewing = Looking back over the game...
chart = Your chance to win, by move:
chart_seat = Chance to win for { $name }, by move:
order_0 = the first player
order_1 = the second player
final_score = Final score: { $mine } to { $theirs }.
score_at_stop = Score when play stopped: { $mine } to { $theirs }.
seat_resigned = { $player } resigned
seat_forfeited = { $player } forfeited
seat_forfeited_for = { $player } forfeited: { $cause }
unfinished_record = The record is unfinished and does not say why. It was reviewed as far as it goes.
replay = Replay of another game
mistakes_heading = The costliest moves:
no_mistakes = No mistake mattered.
table_title = At the table
ask_forest = The 8 forest cards, from your feet:{" "}
ask_dealt = Your 3 cards:{" "}
ask_night = Night cards you drew ({ $count }):{" "}
ask_shows = Baskets, fly agarics and moons dealt to the opponent (Enter if none):{" "}
ask_starter = Who starts? (me/opponent){" "}
ask_revealed = Cards turned up ({ $count }):{" "}
prompt_mine = your move>{" "}
prompt_theirs = opponent's move>{" "}
opponent_options = Type the opponent's move: a slot, decay, pan, 'sell porcini 2', 'cook morel 3'
table_end = Enter: leave, review, analyze, undo or fix: correct, new: next game >{" "}
table_over = The game is over, so '{ $line }' does nothing here.
table_archived = The finished game is kept in { $path }
not_your_turn = Hints are for your own turn.
welcome_easier = 'new beginner' starts an easier game.
unavailable = The server at { $server } cannot be reached.
deadline_exceeded = The server at { $server } did not answer in time.
search_truncated = The server had too little time for the whole search.
resigned = You resigned.
confirm_resign = Give up this game? (y/n){" "}
tutor_on = The tutor is on: it offers to take back a blunder.
tutor_off = The tutor is off.
confirm_undo = Take it back? (Enter: yes, n: play it, why: explain){" "}
results_assisted = With help: { $levels }.
no_last_game = no game has been finished yet; name a record
review_prompt = Enter: next, b: back, m: mistake, r: retry, a: analyze, why, help, q >{" "}
review_help = A number from { $first } to { $count } shows that move. 'why not MOVE' asks about another move, and 'help' lists the commands.
review_title = Move { $number } of { $count }
ask_next = Who is to move? (me/opponent){" "}
ask_which = Which one?{" "}
ask_instead = In place of '{ $word }' (Enter: leave it out):{" "}
ask_instead_guess = In place of '{ $word }' (Enter: { $guess }):{" "}
need_numbers =
    { $count ->
        [1] Type a number.
       *[other] Type { $count } numbers.
    }
ask_fix = The right move (Enter: the same, with other cards):{" "}
fix_help = Correct an entry with 'fix 3', or a card with 'fix forest 2' or 'fix morel'.
fix_drop = Entry { $number } is then impossible. Drop it and the rest ({ $count })? (y/n){" "}
fix_accept = Let entry { $number } take the other cards? (y, or n to cancel the correction){" "}
fix_changed = Entry { $number } is now: { $description }
fix_cancelled = The correction is cancelled. Nothing has changed.
join_forest = The forest, from your feet:{" "}
join_decay = The decay pile, oldest first:{" "}
join_hand = Your hand ('night por' is a night card):{" "}
join_my_supplies = Your sticks, empty pans, baskets and fly agarics ('3 1 0 0'):{" "}
join_my_dishes = Your dishes ('3 morel / 4 shi butter'):{" "}
join_known = Cards that you know the opponent holds:{" "}
join_hidden = How many other day cards and night cards it holds ('4 1'):{" "}
join_their_supplies = Its sticks, empty pans, baskets and fly agarics:{" "}
join_their_dishes = Its dishes:{" "}
join_discarded = The discard pile ('4 ho 2 moon'; Enter: skip it, for rougher hints):{" "}
join_deck = How many cards the deck has:{" "}
join_again = Which answer will you give again?{" "}
join_error = Answer { $number }: { $cause }
welcome =
    Welcome to Fungi. Collect mushrooms of one kind and cook them for points.
    A number takes that forest card. 'rules' explains the game and 'help' the
    commands. 'hint' advises, 'why' explains, and 'tutor' warns you of blunders.
    'funjai learn' teaches strategy.
table_welcome =
    Type cards by the start of their names, such as 'ho tr wig shi hen mor, 2 pan'.
    Type each move as it is made. 'hint' advises, 'undo' goes back, 'help' explains.
    For a game that has already begun, type 'join'.
help =
    1 ... 8            take that forest card (or 'take morel')
    decay     d        take the whole decay pile
    cook KIND c        cook all of a kind, with the best seasoning: 'c shi'
                       or exactly: 'cook shiitake 3 night butter hand'
                       (a number counts day cards; 'plain' leaves seasoning out;
                       'hand' or 'table' chooses the pan)
    sell KIND s        sell all of a kind, or some: 'sell porcini 2'
    pan       p        put a pan on the table
    discard   x        give up a card, when a fly agaric asks for it
    hint      h        the best moves, and why        go    g   play the best one
    moves     m        every legal move               undo  u   take back a turn
    look      l        show the table again           rules r   how to play
    cards              each card, and what is left    quit  q   save and leave
    analyze            try moves for both sides on the analysis board
    Tab completes. Korean words work too, and so does a Korean keyboard layout.
help_play =
    new LEVEL          start another game             resign    give this one up
    tutor              switch on or off the warning of a blunder
help_table =
    1 ho chan          a move, then your night cards and the cards turned up
    log                every entry, with its number and the cards turned up
    fix NUMBER         correct that entry; 'fix 0' corrects the set-up
    fix CARD           correct a card: 'fix forest 3', 'fix hand', 'fix morel'
    undo, redo         take back an entry or a correction, or restore it
    cancel             leave an unfinished entry or correction
    review             grade your moves so far        save FILE write the record
    new, join          follow another game, from its deal or from the middle

## The turns that are left. $count is a text, such as "3", "2-3" or "about 14", and $max is the upper bound.

about = about { $count }
own_turns_left =
    { $max ->
        [1] your last turn
       *[other] { $count } turns left
    }
opponent_turns_left =
    { $max ->
        [1] opponent's last turn
       *[other] opponent: { $count } turns left
    }

## Questions. $move is a move as it is typed.

help_questions =
    why                why the best move is best; after your move, how good it was
    why not MOVE       what that move loses, and why: 'why not 3', 'why sell por'
    hint all           every move, with its chance to win and expected lead
    threats [MOVE]     what the opponent is likely to do next
    line [MOVE]        how the game is expected to go on
hint_rival = Compared with [{ $move }]:
hint_overruled = A longer search prefers [{ $best }] to the hint's first move, [{ $first }].
hint_equivalent = (plays like [{ $move }])
hint_unsearched = The search did not reach { $moves }. 'why not MOVE' grades any move.
compared_with_best = Compared with the best move:
figures = Your chance to win is { PERCENT($chance) }, and your expected lead { DECIMAL($lead, digits: 1, sign: "always") } points.
rival_figures = Your chance to win would be { PERCENT($chance) }, and your expected lead { DECIMAL($lead, digits: 1, sign: "always") } points, not { DECIMAL($played_lead, digits: 1, sign: "always") }.
own_move = Move { $number }
opponent_move = Move { $number }, by the opponent
better_move = Better
opponent_better_move = Better for the opponent
runner_up = Next best
equal_move = As good
line_heading = Expected line after
line_end = The line stops where it depends on unseen cards, or the search is unsure.
line_empty = No line follows: the game ends, or what comes next depends on unseen cards.
last_move_heading = About your last move:
last_move_heading_own_turn = About your last move ('why now' asks about the next one):
no_last_move = You have made no move yet.
json_one_question = --json takes only one of --why, --threats and --line

## Reviews

review_progress = Reviewing: move { $number } of { $count }
graded_move = { $grade } at move { $number }: { $move }
graded_seat_move = { $grade } by { $player } at move { $number }: { $move }
review_viewer = "You" is { $player }.
review_mistake_options = 'r' lets you look for a better move, and 'why' shows it.
review_no_move = No move is shown yet. Press Enter, or type a move's number.
review_opponent_move = The opponent made this move, so only 'why' and 'line' apply. 'funjai review --seat { $seat }' takes its side.
ask_in_review = The game is over. Type 'r' or 'm', and ask there about any move.
lesson_link = Lesson: { $title } (funjai learn { $idea })
puzzles_stored =
    { $count ->
        [one] { $count } puzzle from this game: funjai puzzles. What costs you most: funjai insights
       *[other] { $count } puzzles from this game: funjai puzzles. All your mistakes: funjai insights
    }
mistakes_not_saved = The mistakes of this game could not be saved: { $cause }
help_review =
    Enter, b           the next move, the previous move
    NUMBER             the move with that number
    mistake   m        the next mistake, the costliest first
    retry     r        look for a better move: against the bot, or as a puzzle
    analyze   a        try moves for both sides from this position
    look, cards        show the table again; each card, and what is left
    quit      q        leave the review
    line best          the expected line after the best move

## The course and puzzles

course_heading = The strategy course
lesson_progress = { $solved }/{ $count } solved
ask_lesson = Which lesson? (Enter: { $number }, q: leave){" "}
ask_exercises = Enter: the exercises, b: the list, q: leave >{" "}
unknown_lesson = '{ $word }' is not a lesson. Give a number from 1 to { $count }, or one of: { $ideas }.
exercise_title = Exercise { $number } of { $count }
puzzle_title = Puzzle { $number } of { $count }
puzzle_prompt = You missed the best move here, at move { $number } of one of your games. Find it.
puzzle_without_lesson = No lesson covers this position.
puzzle_played = Your move in the game: { $move }
no_puzzles = There are no puzzles yet. They come from your reviewed mistakes where one move was clearly best: play a game with 'funjai play', or review your earlier games with 'funjai insights'.
no_idea_puzzles = None of your mistakes is a puzzle for this lesson. 'funjai learn { $idea }' has its exercises.
puzzles_summary = Puzzles solved: { $solved } of { $count }. The others return until you solve them at the first try.
puzzles_all_solved = Puzzles solved: { $solved } of { $count }. With --all you can solve them again.
solver_correct = Correct.
solver_answer = The answer:
solver_wrong = There is a better move. Try again, or type 'answer'.
solver_next = Enter: next, q: leave, or ask (why not MOVE, line, threats) >{" "}
progress_unreadable = Your progress cannot be read: { $cause }
progress_not_saved = Your progress could not be saved: { $cause }
help_solver =
    Type a move as in a game: '3', 'decay', 'cook shiitake', 'sell porcini 2'.
    answer             show the solution              skip      leave it for later
    lesson             read the lesson                moves  m  every legal move
    look      l        show the table again           rules  r  how to play
    cards              each card, and what is left    quit   q  leave
    A position does not count as solved if you ask one of these first:
    analyze            try moves for both sides on the analysis board

## Insights

insights_progress = Reviewing your earlier games: { $number } of { $count }. Ctrl-C skips the rest.
insights_no_games = No game has been reviewed yet. 'funjai play' starts one.
insights_no_mistakes = Your reviewed games have no mistakes.
insights_heading =
    { $count ->
        [one] Your mistakes in { $count } game, the costliest idea first.
       *[other] Your mistakes in { $count } games, the costliest idea first. Losses are per game.
    }
insights_cost =
    { $count ->
        [one] { $count } mistake
       *[other] { $count } mistakes
    }, -{ $chance } chance to win, -{ DECIMAL($points, digits: 1) } points
insights_puzzles = funjai puzzles { $idea } ({ $count } to solve)
insights_other = Other

## Real tables

hint_free_title = No hints
hint_free_notice = This game is only recorded. Hints and the review come when it is over.
hint_free_refusal = This game is hint-free. That is available once it is over.
unknown_discards_notice =
    { $count ->
        [one] { $count } discarded card is unknown, so hints and the review are rougher.
       *[other] { $count } discarded cards are unknown, so hints and the review are rougher.
    }
prompt_help =
    Type cards by the start of their names, such as 'ho tr wig shi hen mor, 2 pan'.
    'undo' goes back a question, 'cancel' drops these answers, and 'quit' exits.
log_setup = Set-up. Forest: { $forest }. Your hand: { $hand }.
log_revealed = Turned up: { $cards }.
entry_undone = Took back entry { $number }. 'redo' restores it.
correction_undone = Took back the correction. 'redo' restores it.
redone = Restored what was taken back.
nothing_to_redo = There is nothing to redo.
no_such_entry = The entries are numbered from 0 to { $last }. 'log' lists them.
fix_cancel_help = 'cancel' leaves everything as it is.
fix_no_card = '{ $word }' names no card that has been entered.
fix_whole_entry = 'fix { $number }' lets you give that whole entry again.
fix_other_draws = Entry { $number } then draws a different number of cards.
traced_card = { $card }: { $location } (from entry { $number })
location_forest = forest slot { $number }
location_decay = card { $number } of the decay pile
location_me = yours
location_opponent = the opponent's
location_discarded = discarded
ask_right_card = The right card:{" "}
ask_right_night_card = The right night card:{" "}
ask_forest_again = The 8 forest cards (Enter: the same):{" "}
need_one_card = Type one card.
table_unfinished = The game is unfinished. Score so far: { $mine } to { $theirs }.
table_has_one_seat = a table's record has only your own cards, so --seat 1 cannot be reviewed
review_ungraded_move = The opponent's hand is unknown, so its moves are not graded. 'analyze' tries this position with sampled cards.
retry_own_move = Only your own moves can be retried.
retry_prompt = Find the best move. 'quit' returns to the review.

## Files

file_name_required = Add the file's name, as in 'save game.json' or 'open game.json'.
confirm_overwrite = That file exists. Replace it? (y/n){" "}
file_kept = Nothing was written.
file_written = Saved as { $path }
file_unwritable = Could not write { $path }: { $cause }

## Two players

two_players_title = Two players
default_name = Player { $number }
ask_name = Name of { $name } (Enter: none):{" "}
prompt_named = { $name }>{" "}
cover = It is { $name }'s turn. Only { $name } should look now.
cover_prompt = Enter: show my cards, u: take back the last turn, q: leave >{" "}
hint_seats = Hints are on for { $names }.
no_hint_seats = Hints are off. 'handicap NAME' or 'handicap both' allows them.
seat_hint_refusal = Hints are off for { $name }. If you both agree, 'handicap me' allows them.
unknown_hint_seats = Say who may have hints: { $names }, me, opponent, both or nobody.
named_win = The winner is { $winner }, { $mine } to { $theirs }!
named_resignation = The winner is { $winner }: { $loser } resigned.
ask_rematch = Again? (y, n, r: review, m: mistakes, a: analyze){" "}
tutor_needs_bot = --tutor is for a game against the bot; two players have --handicap
hints_need_two_players = --handicap needs --two-players
help_two_players =
    handicap WHO       allow hints to a name, me, opponent, both or nobody
    new                start another game             resign    give this one up

## The analysis board

analysis_title = Analysis #{ $number }
analysis_prompt = analysis>{" "}
analysis_intro = Analysis board, with the game's real cards. Play either side; 'q' leaves.
analysis_intro_sampled =
    Analysis board. Play either side; 'q' leaves. Cards that { $name } cannot see
    are sampled and marked *. 'deal' samples them again, and 'choose' sets them.
analysis_resampled = The cards that { $name } cannot see are now sampled, and the analysis starts here. 'undo' returns to the real cards.
analysis_start = The starting position
analysis_at_start = This is the starting position.
analysis_at_end = This line ends here. Type a move, or 'go' for the best one.
analysis_game_over = The game is over in this line. 'back' goes back a move.
analysis_saved = To continue this analysis: funjai analyze { $path }
analysis_not_saved = The analysis could not be saved: { $cause }
link_unreadable = The link is incomplete or damaged, or comes from a newer version.
share_help = This link opens the analysis while 'funjai web' runs. For a page at another address, type 'share ADDRESS'.
sampled_legend = *: sampled, not really known
next_moves = Next: { $moves }
variations_help = > is the position shown, and + starts a variation. 'goto 3' shows #3.
no_such_move = Give a number from 0 to { $last }, as in 'goto 0'. 'variations' lists them.
line_promoted = This is now the main line.
line_removed = Removed that move and what followed it. 'undo' restores them.
dealt_again = All sampled and chosen cards are dealt again. 'undo' brings the last deal back.
moves_dropped = Moves that are impossible with these cards were left out: { $count }.
choose_help = What you leave out is sampled. 'cancel' leaves everything as it is.
choose_usage = Give a forest slot that is marked * and one card, as in 'choose 8 morel'. 'choose' alone sets the hidden hand and the deck.
ask_chosen_hand = Hidden cards of { $name } at the start:{" "}
ask_chosen_deck = The next cards to be drawn from the start, in order:{" "}
ask_chosen_card = The card for that slot:{" "}
evaluating = Evaluating...
evaluation_heading = Chance to win and lead for { $name } ({ DECIMAL($simulations) } simulations):
evaluation_solved = Chance to win and lead for { $name } (the ending is solved):
help_analysis =
    Type a move as in a game, for whoever is to move. A new move is a variation.
    go        g        play the best move             undo  u   revert a change
    Enter, b           the next, the previous move    start, end
    variations v       list all moves with numbers    goto NUMBER
    promote, remove    make this line the main one; delete it from this move on
    deal               sample the cards marked * again
    choose             set the hidden hand and the deck; one slot: 'choose 8 ho'
    join               enter another position from its visible cards
    save FILE, open FILE or LINK, share, moves, cards, look, rules, quit
    why last           how good the move was that led to this position
