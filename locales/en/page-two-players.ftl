### The page's texts for a game between two people. They are loaded with that screen.

two_players-intro = Take turns on this device. A cover between turns keeps each hand secret.
two_players-default_name = Player { $number }
two_players-first_name = Who moves first
two_players-second_name = Who moves second
two_players-equal_names = The two names must differ, so that the cover can say whose turn it is.
two_players-swap = Swap the order
two_players-handicap = Handicap
two_players-handicap_text = Hints can even out a game. They use only the cards that the player can see.
two_players-hints_for = Hints for { $name }
two_players-turn_of = { $name }'s turn
two_players-look_away = { $name }, please look away.
two_players-uncover = Show { $name }'s cards
two_players-cards_of = { $name }'s cards
two_players-hand_over = Pass to { $name }
two_players-cover = Hide my cards
two_players-drawn = You drew: { $cards }
two_players-drawn_text = Only you can see this.
two_players-resign_question = Give this game up, { $name }? The other player wins.
