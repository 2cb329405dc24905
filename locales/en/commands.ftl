### What may be typed for each terminal command, separated by ", ". The first spelling is the one shown.

hint = hint, h
go = go, g
undo = undo, u
moves = moves, m
look = look, l, board
cards = cards
rules = rules, r
help = help, ?
new = new
quit = quit, q, exit
resign = resign
tutor = tutor
fix = fix
join = join
review = review, r
next = next, n
back = back, b
mistake = mistake, m
retry = retry, r
delete = x, discard, drop, delete
yes = y, yes, on
no = n, no, off
me = me, i, you
opponent = opponent, bot, other
random = random
answer = answer, solution, show answer, give up
skip = skip
lesson = lesson
analyze = analyze, analyse, analysis
log = log
redo = redo
cancel = cancel
save = save
open = open
share = share
handicap = handicap
both = both, all
nobody = nobody, none, off
unknown = unknown, skip
forest = forest, slot
decay = decay, pile
hand = hand
variations = variations, v
goto = goto
start = start, first
end = end
promote = promote
remove = remove
deal = deal, shuffle
choose = choose

## Questions. Their words may come anywhere in a line, and the rest of the line is a move.

hint_all = hint all, hint --all, h all, hints, hints all, all hints, all moves, hint more, all
why = why, why not, explain, what about, how about, what if, whats wrong with, what is wrong with
threats = threats, threat, threaten, threatening, danger
line = line, continuation, pv
# These choose between the player's last move and the current position's best move.
last = last, previous, was
now = now, best, here
question_filler = not, is, are, what, whats, show, me, my, i, if, after, for, of, this, that, it, move, play, do, does, opponent, bot, so, bad, good, wrong, worse, better, instead, please, expected, main, the
# Inflected endings of the words of a move, each with ">" and the ending that the move has.
question_endings = {""}
