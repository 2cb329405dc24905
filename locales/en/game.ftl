### The service's texts: cards, levels, rules, moves, events, the coach's reasons and reviews.

## Cards

card-night = night { $card }
# A card's $name as running text has it.
card-in_sentence = { LOWERCASE($name) }
card_description-mushroom =
    { $points ->
        [one] { $points } point
       *[other] { $points } points
    } each in a dish, or { $sticks ->
        [one] { $sticks } stick
       *[other] { $sticks } sticks
    } each when sold.
card_description-night = One card in the hand, and two { $card } in a dish or a sale.
card_description-butter = Adds 3 points to a dish of 4 or more mushrooms.
card_description-cider = Adds 5 points to a dish of 5 or more mushrooms.
card_description-pan = Each dish uses one, from the table or from the hand.
card_description-basket = Goes on the table, and raises the hand limit by 2 for good.
card_description-fly_agaric = Lowers the hand limit by 4 until the end of your next turn.
card_description-moon = Brings a secret night card, which counts as two mushrooms.
card_note-basket = limit+2
card_note-fly_agaric = limit-4
card_note-moon = night

## Levels

level-beginner = Beginner
level-casual = Casual
level-skilled = Skilled
level-expert = Expert
level-master = Master
about_level-beginner = For a first game.
about_level-casual = Often careless.
about_level-skilled = Sometimes careless.
about_level-expert = Careful, but does not look far.
about_level-master = Full strength.

## Terms

term-forest = Forest
term-feet = At your feet
term-deep_forest = Deep forest
term-deck = Deck
term-decay = Decay pile
term-discarded = Discard pile
term-hand = Hand
term-hand_limit = Hand limit
term-sticks = Sticks
term-empty_pans = Empty pans
term-baskets = Baskets
term-dishes = Dishes
term-flavor = Flavor
term-points = Points
term-night_card = Night card
term-poisoned = Poisoned
term-seen = In sight
term-gone = Gone
term-possible = Unseen
term-GRADE_BEST = Best
term-GRADE_GOOD = Good
term-GRADE_INACCURACY = Inaccuracy
term-GRADE_MISTAKE = Mistake
term-GRADE_BLUNDER = Blunder

## Lessons, in the order in which they are shown

lesson-goal = The goal
rule-goal = Collect mushrooms of one kind and cook them for points. On your turn you do one thing: take cards, cook, sell, or put down a pan.
lesson-take = Taking a card
rule-take = The two cards at your feet are free. Slots 3 to 8 cost 1 to 6 sticks.
lesson-decay = The decay pile
rule-decay = After each turn the card in slot 1 decays, and the forest is refilled. You may take the whole pile if it fits your hand. It holds 4 cards: when a fifth comes, those 4 are discarded.
lesson-cook = Cooking
rule-cook = Cook 3 or more mushrooms of a kind in a pan. Each scores its flavor. Butter (+3) needs 4 mushrooms and cider (+5) needs 5; both together need 9.
lesson-sell = Selling
rule-sell = Sell 2 or more mushrooms of a kind for sticks, which buy cards deeper in the forest.
lesson-pan = Pans
rule-pan = Each dish uses up a pan, from your table or your hand. Putting a pan on the table takes a turn, and frees a place in your hand.
lesson-hand = The hand limit
rule-hand = Your hand holds 8 cards. You cannot take a card that does not fit, and you cannot throw one away to make room.
lesson-basket = Baskets
rule-basket = A basket goes on your table and raises your hand limit by 2 for good.
lesson-moon = Moons and night cards
rule-moon = A moon brings a secret night card. It is one card in your hand, and counts as two mushrooms.
lesson-fly_agaric = Fly agarics
rule-fly_agaric = A fly agaric lowers your hand limit by 4 until the end of your next turn. You discard down to the limit at once, which can rid you of useless cards.
lesson-end = The end
rule-end = The game ends when the forest is empty, and cards still in hand are worth nothing. More points win; a tie goes to whoever cooked more mushrooms.

## Moves

move-portion = { $count } { $card }
move-with_night = { $portion } (with the night card)
move-take = take { $cards } (slot { $slot })
move-take_paid =
    { $sticks ->
        [one] take { $cards } (slot { $slot }, { $sticks } stick)
       *[other] take { $cards } (slot { $slot }, { $sticks } sticks)
    }
move-decay = take the decay pile ({ $cards })
move-pan = put a pan on the table
move-pass = pass
move-sell =
    { $sticks ->
        [one] sell { $portion } for { $sticks } stick
       *[other] sell { $portion } for { $sticks } sticks
    }
move-cook =
    { $points ->
        [one] cook { $portion } for { $points } point
       *[other] cook { $portion } for { $points } points
    }
move-cook_from_hand =
    { $points ->
        [one] cook { $portion } for { $points } point (pan from hand)
       *[other] cook { $portion } for { $points } points (pan from hand)
    }
move-discard = discard { $cards }

## The moves of an expected line. $side is the mover: "me" for the reader, or "opponent".

step-take = { grammar-subject } take{ grammar-s } the { $card }.
step-take_paid = { grammar-subject } take{ grammar-s } the { $card } for { $count } { grammar-stick_noun }.
step-decay = { grammar-subject } take{ grammar-s } the decay pile.
step-pan = { grammar-subject } put{ grammar-s } down a pan.
step-pass = { grammar-subject } must pass.
step-sell = { grammar-subject } sell{ grammar-s } { $count } { $card }.
step-cook = { grammar-subject } cook{ grammar-s } { $count } { $card } for { grammar-points }.
step-discard = { grammar-subject } discard{ grammar-s } the { $card }.

## Events. $actor is one of these subjects.

actor-you = You
actor-bot = Bot
actor-opponent = Opponent
actor-named = { $name }
# The name of a player who gave none.
player-default_name = Player { $number }
event-take = { $actor } took { $cards } (slot { $slot }).
event-take_paid =
    { $sticks ->
        [one] { $actor } took { $cards } (slot { $slot }, { $sticks } stick).
       *[other] { $actor } took { $cards } (slot { $slot }, { $sticks } sticks).
    }
event-decay = { $actor } took the decay pile ({ $cards }).
event-pan = { $actor } put a pan on the table.
event-pass = { $actor } had no move and passed.
event-sell =
    { $sticks ->
        [one] { $actor } sold { $portion } for { $sticks } stick.
       *[other] { $actor } sold { $portion } for { $sticks } sticks.
    }
event-cook =
    { $points ->
        [one] { $actor } cooked { $portion } for { $points } point.
       *[other] { $actor } cooked { $portion } for { $points } points.
    }
event-cook_from_hand =
    { $points ->
        [one] { $actor } cooked { $portion } for { $points } point (pan from hand).
       *[other] { $actor } cooked { $portion } for { $points } points (pan from hand).
    }
event-discard = { $actor } discarded { $cards }.
event-drew = Drew { $cards }.
event-cleared = Decay pile discarded.

## The deal

dealt-cards =
    { $side ->
        [me] You were dealt { $cards }.
       *[opponent] The opponent was dealt { $cards }.
    }
dealt-named = { $name } was dealt { $cards }.
dealt-basket = A basket goes straight on the table.
dealt-fly_agaric = A fly agaric that is dealt is discarded, with no effect.
dealt-moon = A moon is swapped for a night card.

## Why a move is better. $side is the player whom the reason concerns, and $certainty is "sure" or "likely".

reason-ONLY_MOVE = It is the only legal move.
reason-SOLVED_WIN = With best play, it wins in every ending that was solved.
reason-COMPLETES = { grammar-subject } then hold{ grammar-s } { $count } { $card }, a dish of { grammar-points }.
reason-DENIES = It denies { grammar-object } the { $card }. { grammar-holds }
reason-LAST_CHANCE = The pile is full, so this is the last chance to take it.
reason-PLANS_DISH = It prepares a dish of { $count } { $card } for { grammar-points }.
reason-AS_GOOD = The next best move is about as good.
reason-SEARCH_GAP = No single card explains it, but the search prefers this move.
reason-SEARCH_GAP-risk = It scores no more on average, but it wins more often.
reason-OPPONENT_TAKES = It { grammar-probably }keeps the { $card } from { grammar-object }.
reason-OPPONENT_TAKES-held = { reason-OPPONENT_TAKES } { grammar-holds }
reason-OPPONENT_TAKES-another = It { grammar-probably }stops { grammar-object } from taking more than one { $card }.
reason-OPPONENT_TAKES_PILE = It { grammar-probably }keeps a pile of about { $count } cards from { grammar-object }.
reason-OPPONENT_JAMS = { grammar-subject } will { grammar-probably }have a full hand soon, with no room to take cards.
reason-OPPONENT_DISH = { grammar-dish_score }
reason-OPPONENT_DISH-no_pan = It leaves { grammar-object } with no pan for the { $card }.
reason-OPPONENT_DISH-no_time = The game then ends before { grammar-object } can cook the { $card }.
reason-GETS_NOW = { grammar-subject } would { grammar-probably }miss the { $card } otherwise.
reason-GETS_NOW-held = It makes a set of { $count } { $card }, and that card will { grammar-probably }not wait.
reason-GETS_NOW-another = It brings more than one { $card } in a single turn.
reason-GETS_NOW-basket = A basket gives room for larger dishes, and this one will { grammar-probably }not wait.
reason-GETS_NOW-moon = A moon brings two mushrooms in one card, and this one will { grammar-probably }not wait.
reason-GETS_LATER = It { grammar-probably }lets { grammar-object } take the { $card } soon.
reason-GETS_LATER-held = { reason-GETS_LATER } { grammar-holds }
reason-GETS_LATER-another = It { grammar-probably }lets { grammar-object } take more than one { $card }.
reason-GETS_LATER-bought = It { grammar-probably }lets { grammar-object } buy the { $card } from the deep forest soon.
reason-BIGGER_DISH = { grammar-dish_score }
reason-BIGGER_DISH-no_pan = Otherwise { grammar-object } would have no pan for the { $card }.
reason-BIGGER_DISH-no_time = Otherwise the game would end before { grammar-object } could cook the { $card }.
reason-HAND_JAMS = It { grammar-probably }keeps { grammar-possessive } hand from filling up.
reason-LAST_TURN = It { grammar-probably }gives { grammar-object } the last turn of the game.
reason-FULLER_PILE = It { grammar-probably }lets { grammar-object } take a pile of about { $count } cards soon.
reason-KEEPS = It keeps the { $card }, and { $count } more can still be found.
reason-KEEPS-set = It keeps { grammar-possessive } set of { $card } whole for a dish.
reason-KEEPS-none = It keeps the { $card }, which cannot be replaced.
reason-SAVES_STICKS = { grammar-subject } will have { $count } more { grammar-stick_noun } to buy cards from the deep forest.
reason-SAVES_STICKS-none = With no sticks, { grammar-object } could reach only the first two cards of the forest.
reason-AVOIDS_CLUTTER = It avoids the { $card }, which cannot make a dish with only { $count } more left.
reason-AVOIDS_CLUTTER-none = It avoids the last { $card }, which can never make a dish.
reason-AVOIDS_POISON = It avoids a fly agaric, which would cost { grammar-object } { $count } { grammar-card_noun }.
reason-AVOIDS_POISON-harmless = It avoids a fly agaric, which would lower { grammar-possessive } hand limit next turn.
reason-MORE_ROOM = It leaves room for { $count } more { grammar-card_noun } in { grammar-possessive } hand.
reason-MORE_CARDS = One turn brings { $count } cards, where a forest slot brings one.
reason-VALUABLE_CARD = At this stage, one { $card } is usually worth about { grammar-points }.
worth-reason = { $reason } That is worth about { grammar-points }.

## Why a move is worse than the best

drawback-AS_GOOD = It is about as good as the best move.
drawback-SEARCH_GAP = No single card explains it, but the search prefers another move.
drawback-SEARCH_GAP-risk = It scores as much on average, but it wins less often.
drawback-OPPONENT_TAKES = It { grammar-probably }lets { grammar-object } take the { $card }.
drawback-OPPONENT_TAKES-held = { drawback-OPPONENT_TAKES } { grammar-holds }
drawback-OPPONENT_TAKES-another = It { grammar-probably }lets { grammar-object } take more than one { $card }.
drawback-OPPONENT_TAKES_PILE = It { grammar-probably }lets { grammar-object } take about { $count } cards at once from the decay pile.
drawback-OPPONENT_JAMS = It { grammar-probably }spares { grammar-object } a full hand.
drawback-OPPONENT_DISH = { grammar-dish_score }
drawback-OPPONENT_DISH-no_pan = It lets { grammar-object } get a pan for the { $card }.
drawback-OPPONENT_DISH-no_time = It gives { grammar-object } time to cook the { $card }.
drawback-MISSES = { grammar-subject } will { grammar-probably }miss the { $card }.
drawback-MISSES-held = { grammar-subject } will { grammar-probably }miss the { $card } that would make a set of { $count }.
drawback-MISSES-another = It gives up the chance to take more than one { $card } in a single turn.
drawback-MISSES-basket = { grammar-subject } will { grammar-probably }miss the basket, which gives room for larger dishes.
drawback-MISSES-moon = { grammar-subject } will { grammar-probably }miss the moon, which brings two mushrooms in one card.
drawback-GETS_LATER = { grammar-subject } will { grammar-probably }miss the { $card } that is within reach.
drawback-GETS_LATER-held = { drawback-GETS_LATER } { grammar-holds }
drawback-GETS_LATER-another = { grammar-subject } will { grammar-probably }get one { $card } fewer.
drawback-GETS_LATER-bought = It { grammar-probably }gives up the chance to buy the { $card } from the deep forest.
drawback-BIGGER_DISH = { grammar-dish_score }
drawback-BIGGER_DISH-no_pan = It leaves { grammar-object } with no pan for the { $card }.
drawback-BIGGER_DISH-no_time = The game then ends before { grammar-object } can cook the { $card }.
drawback-HAND_JAMS = { grammar-subject } will { grammar-probably }have a full hand soon, with no room to take cards.
drawback-LAST_TURN = It { grammar-probably }costs { grammar-object } the last turn of the game.
drawback-FULLER_PILE = It { grammar-probably }costs { grammar-object } a decay pile of about { $count } cards.
drawback-SPENDS = It gives up the { $card }, although { $count } more can still be found.
drawback-SPENDS-set = It breaks up { grammar-possessive } set of { $card }, which is worth more as a dish.
drawback-SPENDS-none = It gives up the { $card }, which cannot be replaced.
drawback-FEWER_STICKS = { grammar-subject } will have { $count } fewer { grammar-stick_noun } to buy cards from the deep forest.
drawback-FEWER_STICKS-none = With no sticks left, { grammar-object } can reach only the first two cards of the forest.
drawback-CLUTTERS = The { $card } cannot make a dish, with only { $count } more left.
drawback-CLUTTERS-none = This is the last { $card }, so it can never make a dish.
drawback-POISON = The fly agaric makes { grammar-object } discard { $count } { grammar-card_noun }.
drawback-POISON-harmless = The fly agaric lowers { grammar-possessive } hand limit next turn.
drawback-LESS_ROOM = It leaves room for { $count } fewer { grammar-card_noun } in { grammar-possessive } hand.
drawback-FEWER_CARDS = It passes up a pile that brings { $count } cards in one turn.
drawback-PASSES_UP = It passes up the { $card }, which is usually worth about { grammar-points } at this stage.
worth-drawback = { $reason } That costs about { grammar-points }.

## The opponent's likely replies

threats-dish = The opponent already holds { $count } { $card }, a dish of { grammar-points }.
threats-none = No reply stands out.
threats-after_move = These replies are likely if you { $move }.
threats-after_discards = These replies are likely after your discards.
threats-after_pass = These replies are likely if you take no card this turn.
threat-TAKES = The opponent takes the { $card } ({ PERCENT($chance) }).
threat-TAKES-held = The opponent adds the { $card } to the { $count } that they hold ({ PERCENT($chance) }).
threat-TAKES_PILE = The opponent takes the decay pile ({ PERCENT($chance) }).
threat-COOKS = The opponent cooks { $card } for about { grammar-points } ({ PERCENT($chance) }).
threat-SELLS = The opponent sells { $card } for sticks ({ PERCENT($chance) }).

## A graded move. $side is the mover, and the chances are the reader's.

decision-forced = It was the only legal move.
decision-best = It is the best move. Your chance to win is { PERCENT($chance) }.
decision-as_good = It is as good as the best move. Your chance to win is { PERCENT($chance) }.
decision-points = { $grade }: it costs { grammar-object } { DECIMAL($points, digits: 1) } points, and hardly changes who wins.
decision-chance = { $grade }: it lowers your chance to win from { PERCENT($best_chance) } to { PERCENT($chance) }.
decision-opponent_chance = { $grade }: it raises your chance to win from { PERCENT($best_chance) } to { PERCENT($chance) }.
decision-opponent_chance_and_points = { decision-opponent_chance } It costs the opponent { DECIMAL($points, digits: 1) } points.
decision-chance_and_points = { decision-chance } It costs { grammar-object } { DECIMAL($points, digits: 1) } points.

## Reviews. In review-play and review-cards, $side is the player who gained.

review-loss = Your decisions lost { DECIMAL($points, digits: 2) } points each on average.
review-level = That is how the { $level } level plays.
review-result-ahead = You finished { grammar-points } ahead.
review-result-behind = You finished { grammar-points } behind.
review-result-level = The scores finished level.
review-estimate-ahead = You were heading for a lead of about { grammar-points }.
review-estimate-behind = You were heading for a deficit of about { grammar-points }.
review-estimate-level = You were heading for level scores.
review-play-main = The play mattered most: better moves gained { grammar-object } about { grammar-points }.
review-play-other = Better moves gained { grammar-object } about { grammar-points }.
review-cards-main = The cards mattered most: they favored { grammar-object } by about { grammar-points }.
review-cards-other = The cards favored { grammar-object } by about { grammar-points }.
review-unknown_discards = The discard pile was not entered, so these grades are rougher.
review-resigned =
    { $side ->
        [me] You resigned.
       *[opponent] The opponent resigned.
    }
review-forfeited =
    { $side ->
        [me] You forfeited.
       *[opponent] The opponent forfeited.
    }
review-replay =
    { $count ->
        [one] This is a replay: { $count } move copied from another game did not count as decisions.
       *[other] This is a replay: { $count } moves copied from another game did not count as decisions.
    }

## Words that agree with a variable

grammar-subject =
    { $side ->
        [me] You
       *[opponent] The opponent
    }
grammar-object =
    { $side ->
        [me] you
       *[opponent] the opponent
    }
grammar-possessive =
    { $side ->
        [me] your
       *[opponent] the opponent's
    }
grammar-s =
    { $side ->
        [me] {""}
       *[opponent] s
    }
grammar-holds =
    { $side ->
        [me] You already hold { $count }.
       *[opponent] They already hold { $count }.
    }
grammar-probably =
    { $certainty ->
        [likely] {"probably "}
       *[sure] {""}
    }
grammar-points =
    { $points ->
        [one] { $points } point
       *[other] { $points } points
    }
grammar-stick_noun =
    { $count ->
        [one] stick
       *[other] sticks
    }
grammar-card_noun =
    { $count ->
        [one] card
       *[other] cards
    }
grammar-dish_score =
    { grammar-subject } will score { $points ->
        [0] nothing for { $card }, instead of about { $count }.
       *[other]
            about { grammar-points } for { $card }, instead of { $count ->
                [0] nothing
               *[other] { $count }
            }.
    }
