### The page's texts for the analysis board. They are loaded with that screen.

## Starting an analysis

analysis-new = New analysis
analysis-intro = Move for both sides, and see how the chance to win changes. You can also come here with Analyze in a review, a puzzle or at a real table.
analysis-new_deal = Start from a new deal
analysis-paste = Or paste a link, a position or a record
analysis-open_pasted = Open pasted text
analysis-open_file = Open a file
analysis-unfinished_games = From an unfinished game
analysis-unfinished_games_text = Only the cards that you can see are used. The game then counts as played with help.
analysis-stored = Your analyses
analysis-sampled_position = Position with sampled cards
analysis-unrecognized = That is not an analysis, a game record or a position. Use a link or a file that Funjai made, and all of it.
analysis-damaged = This analysis is damaged or cut short. Ask for the whole link or the file again.
analysis-newer_version = This analysis is from a newer Funjai.
analysis-too_large = An analysis can have at most { $count } moves.
analysis-rejected = No game can have these cards or moves: { $cause }

## The board

analysis-player = Player
analysis-numbered_player = Player { $number }
analysis-evaluation = Evaluation
analysis-win_probability = chance to win
analysis-to_move = { $name } to move.
analysis-addressee = Below, “you” is { $name }.
analysis-flip = Flip the board

## Variations

analysis-variations = Variations
analysis-starting_position = Starting position
analysis-no_moves = Tap a card or a suggested move to play it, for either side. Step back and play another to add a variation.
analysis-branches = Variations from here
analysis-promote = Make main line
analysis-delete_line = Delete from here
analysis-undo_change = Undo
analysis_notice-deleted =
    { $count ->
        [one] { $count } move was deleted.
       *[other] { $count } moves were deleted.
    }
analysis_notice-redealt =
    { $count ->
        [0] The hidden cards have changed.
        [one] The hidden cards have changed. { $count } move no longer fits, and was removed.
       *[other] The hidden cards have changed. { $count } moves no longer fit, and were removed.
    }
analysis_notice-illegal =
    { $count ->
        [one] { $count } move of this analysis cannot be played, and was removed.
       *[other] { $count } moves of this analysis cannot be played, and were removed.
    }

## Hidden cards

analysis-sampled = Sampled…
analysis-sampled_cards = Sampled or chosen, not really known: { $cards }
analysis-change_hidden_cards = Change the hidden cards
analysis-hidden_cards = Hidden cards
analysis-hidden_cards_text = Cards marked “?” were not known in the starting position. Those that you do not choose here are dealt at random.
analysis-choose_for = Choose cards for
analysis-hidden_hand = { $name }'s hand
analysis-hidden_hand_text = Tap the hidden cards of this hand below. Tap one here to take it back.
analysis-next_cards = Top of the deck
analysis-next_cards_text = Tap cards below in the order in which they are drawn, from the starting position on.
analysis-remove_card = Remove { $card }
analysis-deal_again = Deal again
analysis-use_chosen = Use these cards

## Sharing

analysis-share = Share or save
analysis-share_text = The link and the file hold the cards and the moves, and open at this position.
analysis-share_scope = What to include
analysis-all_variations = All variations
analysis-this_variation = Only this one
analysis-save_file = Save as a file
