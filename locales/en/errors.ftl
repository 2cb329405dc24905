### The causes of errors. A message id is the reason that callers receive, with an optional "-variant".

## The text of a move

EMPTY_MOVE = no move was given
UNKNOWN_WORD = '{ $word }' does not belong in this move; try 'take 3', 'cook shiitake' or 'sell morel 2'
AMBIGUOUS = that could be any of: { $choices }

## The text of a card or of a list of cards

UNCLEAR_CARD = '{ $word }' could be { $cards }
UNKNOWN_CARD = '{ $word }' is not a card
UNKNOWN_CARD-night = '{ $word }' needs a mushroom directly after it, as in 'night porcini'
AMBIGUOUS_COUNT = '{ $word }' could be '{ $first }' or '{ $second }': add a comma
COUNT_WITHOUT_CARD = '{ $word }' has a count with no card of its own; write it as in '2 shiitake, 3 pan'
COUNT_OUT_OF_RANGE = the count in '{ $word }' must be from 1 to { $copies }: the game has no more { $card }

## A move that the rules forbid

GAME_OVER = the game is over
NO_SUCH_MOVE = no game has such a move
NO_SUCH_SLOT =
    { $cards ->
        [one] there is no slot { $slot }: the forest has { $cards } card
       *[other] there is no slot { $slot }: the forest has { $cards } cards
    }
NOT_IN_FOREST = the forest has no { $card }
SLOT_COST =
    slot { $slot } costs { $cost ->
        [one] { $cost } stick
       *[other] { $cost } sticks
    }, { $side ->
        [me] you have
       *[opponent] the opponent has
    } { $sticks }
HAND_FULL = the hand is full: its limit is { $limit }
DECAY_EMPTY = the decay pile is empty
DECAY_TOO_BIG =
    { $side ->
        [me] the pile needs room for { $needed }, you have room for { $room }
       *[opponent] the pile needs room for { $needed }, the opponent has room for { $room }
    }
CARDS_MISSING =
    { $side ->
        [me] that needs { $needed } { $card }, you have { $held }
       *[opponent] that needs { $needed } { $card }, the opponent can have at most { $held }
    }
TOO_MANY_HIDDEN = that needs { $needed } unknown; the opponent hides { $day } day and { $night } night cards
NOT_A_MUSHROOM = { $card } is not the day card of a mushroom
NO_NIGHT_CARD = { $card } has no night card
DISH_TOO_SMALL = a dish needs at least 3 mushrooms of one kind, not { $mushrooms }
MIXED_DISH = a dish holds mushrooms of one kind, butter and cider
SALE_TOO_SMALL = a sale needs at least 2 mushrooms of one kind, not { $mushrooms }
TOO_MUCH_SEASONING = that butter and cider need { $needed } mushrooms, the dish has { $mushrooms }
NO_PAN = there is no empty pan on the table
MUST_DISCARD = the hand is { $cards } over its limit: discard first
NO_DISCARD_OWED = cards are discarded only while the hand is over its limit
CANNOT_PASS = only a player with no other move may pass
NOT_YOUR_TURN = the other player must discard first

## Cards turned up at a real table

REVEALED_COUNT =
    { $expected ->
        [one] this turns up { $expected } forest card, not { $given }
       *[other] this turns up { $expected } forest cards, not { $given }
    }
NIGHT_COUNT =
    { $expected ->
        [one] this draws { $expected } night card for you, not { $given }
       *[other] this draws { $expected } night cards for you, not { $given }
    }
NOT_IN_DECK = no { $card } is left to be drawn
TAKEN_CHANGED = this move took { $before }, but would now take { $now }
TAKEN_CHANGED-nothing = this move took { $before }, but would now take no card

## A view or record that no game can reach

WRONG_PLACE = { $card } cannot be there
TOO_MANY_COPIES = { $count } copies of { $card } are shown, and { $copies } exist
PILE_TOO_LARGE = { $count } cards, and at most { $limit } fit
WRONG_COUNT =
    { $count ->
        [one] { $count } card, and there must be { $expected }
       *[other] { $count } cards, and there must be { $expected }
    }
SHORT_FOREST =
    { $count ->
        [one] { $count } card, though the deck still has { $deck }
       *[other] { $count } cards, though the deck still has { $deck }
    }
OUT_OF_RANGE = { $value } is not between { $low } and { $high }
NIGHT_WITHOUT_MOON =
    { $nights ->
        [one] { $nights } night card
       *[other] { $nights } night cards
    } in play, but only { $moons ->
        [one] { $moons } moon
       *[other] { $moons } moons
    } discarded
TOO_MANY_UNKNOWN =
    { $count ->
        [one] { $count } unknown card, and only { $limit } can be dealt
       *[other] { $count } unknown cards, and only { $limit } can be dealt
    }
OVER_LIMIT = { $count } cards are over the hand limit of { $limit }
NOT_DISCARDING = it is 2 only while the hand is over its limit
WRONG_DECK_SIZE-missing =
    it is given as { $given }, but the other cards leave { $expected } in the deck: { $difference ->
        [one] { $difference } card was
       *[other] { $difference } cards were
    } left out, most likely of the discard pile or the opponent's hand
WRONG_DECK_SIZE-extra =
    it is given as { $given }, but the other cards leave { $expected } in the deck: { $difference ->
        [one] { $difference } card
       *[other] { $difference } cards
    } too many may have been entered, or the night deck was counted too
WRONG_DECK = it must hold each of its { $expected } cards once

## A real table that no game can reach

STARTING_PAN_MISSING =
    { $side ->
        [me] you have no empty pan and no dish, but each player starts with a pan on the table
       *[opponent] the opponent has no empty pan and no dish, but each player starts with a pan on the table
    }
DECK_TOO_LARGE = the other cards leave { $count } in the deck, which has only { $limit } after the deal: cards were left out of a hand or the discard pile
DECAY_MISSING = the decay pile is empty, but a card decays at the end of every turn
TOO_FEW_TURNS =
    this table takes at least { $needed ->
        [one] { $needed } turn
       *[other] { $needed } turns
    } to reach, but a deck of { $deck } allows at most { $limit }: cards were probably left out of the discard pile or a hand
STICKS_WITHOUT_SALE =
    the players have { $sticks ->
        [one] { $sticks } stick
       *[other] { $sticks } sticks
    }, but the mushrooms in the discard pile sell for only { $limit }: sold cards belong in the discard pile
DEALT_CARDS_MISSING = each player was dealt { $dealt } cards, but too few are in the hands, on the table or in the discard pile
DISCARDED_WITHOUT_DECAY =
    the discard pile has { $count ->
        [one] { $count } basket or unused moon
       *[other] { $count } baskets or unused moons
    }, which only a full decay pile of { $size } brings there: a night card or other discarded cards were left out

## Misuse of the Python interface

ILLEGAL_ACTION = { $action } is not a legal action
NOTHING_TO_UNDO = no move has been made
NO_DEAL = a game that was made from a view has no deal to record
WRONG_TYPE = { $expected } is needed, not { $given }

## An invalid request

REQUIRED = it is required
ONLY_ONE = only one of them may be set
UNKNOWN_VALUE = { $value } is not one of its values
TEXT_TOO_LONG = it has over { $limit } characters
TEXT_TOO_LONG-bytes = it has over { $limit } bytes in UTF-8
UNKNOWN_VERSION = format version { $version } is unknown; this server reads up to version { $known }
WRONG_LENGTH =
    { $count ->
        [one] it has { $count } entry, and must have none or { $expected }
       *[other] it has { $count } entries, and must have none or { $expected }
    }
NOT_WITH = it cannot be given with { $other }
ONLY_WITH = it can be given only with { $other }

## The server's own errors

UNREADABLE = the request is not a valid { $message }
BAD_TOKEN = the token is damaged, or was sealed with another key
GAME_NOT_OVER = only a finished game can be reviewed
SECRET_SEAT = the bot's seat is secret until the game is over
TOO_LARGE = the request is larger than { $limit } bytes
BUSY = the server is full; try again shortly
CLIENT_BUSY = too many searches from your address at once (the limit is { $limit }); try again shortly
NO_TIME = a sound answer cannot be found in time; try again, or allow more time
OVER_CAP = a sound answer cannot be found within this server's cap on time
STOPPING = the server is stopping
UNAUTHENTICATED = a valid bearer token is required
CANCELLED = the call was cancelled
FAULT = the server failed; its log has the cause
