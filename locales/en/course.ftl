### The strategy course. A lesson has a title and numbered paragraphs. An exercise, whose position is in
### coach/course.jsonl, has a prompt and an explanation. Every message may use the measured figures that
### wire/course.py lists, which are never negative.

## Moons

moons-title = Moons come first
moons-paragraph_1 = A moon gives you a night card. That card counts as two mushrooms, takes one slot in your hand, and is hidden from your opponent.
moons-paragraph_2 = In the middle of a game, a moon adds about { DECIMAL($moon) } points to your final lead. A chanterelle adds about { DECIMAL($chanterelle) }. On average, no card is worth more than a moon.
moons-paragraph_3 = Take a free moon almost every time, and be ready to pay several sticks for one. Keep a slot in your hand free for it.
moon_or_pile-prompt = The game has just begun. You can have two cards from the decay pile, or one from the forest.
moon_or_pile-explanation = Take the moon. One night card is worth more than the two cheap mushrooms in the pile. If you leave the moon, your opponent gets it for free.
moon_or_fourth_bolete-prompt = You have three birch boletes, counting the night card. A fourth is at your feet.
moon_or_fourth_bolete-explanation = Take the moon in slot 2. A fourth bolete would add only 3 points to your dish. It moves to the decay pile, and your opponent has no room to take it yet.
deep_moon-prompt = You have 9 sticks, and every card in the forest is within reach.
deep_moon-explanation = Pay 5 sticks for the moon. You have sticks to spare. If you take a hen of the woods instead, the moon slides to slot 5, and your opponent can buy it for 3.

## Baskets

baskets-title = Take baskets early
baskets-paragraph_1 = A basket scores nothing, but it lets you hold two more cards for the rest of the game. You can collect more kinds at once, and take larger decay piles.
baskets-paragraph_2 = A basket is worth about { DECIMAL($early_basket) } points in the opening and about { DECIMAL($middle_basket) } in the middle game. Near the end it is worth only { DECIMAL($late_basket, digits: 1) }.
baskets-paragraph_3 = Early on, prefer a basket to most mushrooms. Late in the game, take one only if you need the room now.
basket_or_fourth_hen-prompt = You have three hens of the woods, counting the night card. A fourth lies in the decay pile.
basket_or_fourth_hen-explanation = Take the basket. With 49 cards in the deck, it will serve you for most of the game. If you take the pile, the basket decays, and your opponent gets it for free.
second_basket-prompt = You have 6 sticks and plenty of room. Several good cards are on offer.
second_basket-explanation = Pay 1 stick for the basket. This early, even a second basket is worth having. If you buy the chanterelle, the basket slides to your opponent's feet.
basket_with_full_hand-prompt = Your hand is full, and you have 4 sticks.
basket_with_full_hand-explanation = Pay 2 sticks for the basket. It needs no room, so you can take it with a full hand. You get two free slots and keep all your mushrooms. If you sell or cook, your opponent can buy it for 1 stick.

## Sets

sets-title = Build on what you hold
sets-paragraph_1 = A mushroom scores only in a dish of three or more. The closer it brings you to a dish, the more it is worth.
sets-paragraph_2 = Your first hen of the woods is worth about { DECIMAL($first_hen, digits: 1) } points, and your third about { DECIMAL($third_hen, digits: 1) }. A first morel is worth about { DECIMAL($first_morel, digits: 1) }, and a second about { DECIMAL($second_morel, digits: 1) }.
sets-paragraph_3 = Collect a few kinds with a flavor of 3 or more. Before you start a kind, count how many of its cards are left.
third_hen-prompt = You have no sticks. Choose between the free cards and the decay pile.
third_hen-explanation = Take the hen of the woods. It is your third, so you now hold a dish worth 9 points. The other cards would only start new kinds.
third_chanterelle-prompt = You hold five kinds of mushroom. Which one deserves another card?
third_chanterelle-explanation = Pay 1 stick for the chanterelle. It is your third, which makes a dish worth 12 points. The honey fungus is free, but even three of those score only 3.
second_morel-prompt = You could cook your lawyer's wigs now. You also have 6 sticks and two free slots.
second_morel-explanation = Pay 3 sticks for the nearer morel. The last one slides to slot 6, which your opponent cannot afford. You can buy it next turn, and three morels score 18 points.

## Selling

selling-title = Sell the cheap, cook the rich
selling-paragraph_1 = Without sticks you can reach only two cards of the forest. Make your first sale early, so that you can buy a moon or a basket when it appears.
selling-paragraph_2 = Tree ears are made for selling. If you have no sticks, selling them is about { DECIMAL($tree_ear_sale_gain) } points better than cooking them. Selling a dish of chanterelles loses about { DECIMAL($chanterelle_sale_loss) } points.
selling-paragraph_3 = A sale costs a turn. When you already have enough sticks for any slot, more of them add little.
two_tree_ears-prompt = Neither player has a stick yet. Look at the far end of the forest.
two_tree_ears-explanation = Sell both tree ears for 4 sticks. Your opponent cannot reach the moon, and you can buy it next turn. Even three tree ears would score only 3 points.
night_porcini-prompt = Two moons are on their way, and you have no sticks.
night_porcini-explanation = Sell the night porcini. A night card counts as two mushrooms, so you can sell it alone for 6 sticks. That is enough to buy a moon next turn.
enough_sticks-prompt = Your hand is full, and two moons are coming. How do you make room?
enough_sticks-explanation = Cook the four lawyer's wigs for 8 points. Selling them would also make room, but you already have 10 sticks. Four more would be of little use.

## Sticks

sticks-title = Count the price
sticks-paragraph_1 = Sticks do not score, but they buy the cards that do. A stick is worth about { DECIMAL($early_stick, digits: 1) } points in the opening, { DECIMAL($middle_stick, digits: 1) } in the middle game and { DECIMAL($late_stick, digits: 1) } near the end.
sticks-paragraph_2 = Subtract the price before you compare two cards. A card that costs 4 sticks must be much better than a free one.
sticks-paragraph_3 = Save your sticks for moons, early baskets and cards that complete a rich dish. Spend what is left in the last turns.
same_card_free-prompt = One more honey fungus would let you add your cider to the dish.
same_card_free-explanation = Take the honey fungus in slot 2. It is the fifth that you need, and it is free. The one in slot 5 does the same job for 3 sticks.
equal_pairs-prompt = You have 5 sticks, and several cards match one in your hand.
equal_pairs-explanation = Take the hen of the woods in slot 2. It makes a pair with a flavor of 3, just as the birch bolete would. The hen is free, and the bolete costs 3 of your 5 sticks.
morel_or_moon-prompt = You have 9 sticks, and a moon is within reach. Is anything better?
morel_or_moon-explanation = Take the morel. You already hold one, and a second morel is worth about as much as a moon. The morel is free, and the moon costs 2 sticks.

## The decay pile

decay-title = Check the decay pile
decay-paragraph_1 = The decay pile costs no sticks, and it gives you up to four cards in one turn. Several modest cards are often worth more than one good card.
decay-paragraph_2 = The bot takes the pile about { DECIMAL($pile_takes) } times a game. Look at it every turn. Count the cards that match your hand, and the pairs that you could sell.
decay-paragraph_3 = A pile of four cards is discarded at the end of your turn, so that is your last chance to take it.
three_cards-prompt = You have six free slots and 2 sticks. Where do you get the most?
three_cards-explanation = Take the decay pile. One turn brings you a pair of birch boletes and a second shiitake. No card within reach in the forest comes close.
pair_to_sell-prompt = You have no sticks yet, and a porcini lies at your feet.
pair_to_sell-explanation = Take the decay pile. Its two tree ears sell for 4 sticks. A single porcini can be neither sold nor cooked.
full_pile-prompt = You have room for seven more cards, and you can afford the morel.
full_pile-explanation = Take the decay pile. It brings you to three honey fungi and three lawyer's wigs, counting the night card. It is full, so it would be gone after this turn. You hold no morel to go with the one in the forest.

## Room in the hand

hand_room-title = Keep room in your hand
hand_room-paragraph_1 = You cannot discard at will. A useless card blocks its slot, and with a full hand you must watch good cards go by.
hand_room-paragraph_2 = A free slot is worth about { DECIMAL($early_hand_slot, digits: 1) } points in the opening. That is more than a spare pan or a cider that you cannot use. A fly agaric costs about { DECIMAL($fly_agaric_loss, digits: 1) } points in the middle game.
hand_room-paragraph_3 = Before your hand fills up, use a quiet turn to sell, cook or put down a pan. Leave a decay pile that is mostly clutter.
poisoned_pile-prompt = Nothing good is within reach. Find the move that does the least harm.
poisoned_pile-explanation = Take the pan. Both other choices bring a fly agaric, which lowers your limit to 4. After taking the pile you would have to discard a card, and you would have no room next turn.
last_slot-prompt = You have one free slot and no sticks.
last_slot-explanation = Sell both tree ears. That frees two slots and brings 4 sticks, so you have a real choice next turn. The honey fungus would fill your hand and leave you without sticks.
cook_for_room-prompt = You have one free slot, and a moon has just appeared in slot 8.
cook_for_room-explanation = Cook the three chanterelles for 12 points. That frees three slots before the moon comes within reach. A second cider would fill your hand, and you have no dish large enough for it.

## Waiting

waiting-title = A dish can wait
waiting-paragraph_1 = Nobody can take the cards in your hand, but the cards in the forest pass by. On the turn that you cook, you take nothing.
waiting-paragraph_2 = Suppose that you have three free slots, and another mushroom of the kind is in sight. Then waiting is about { DECIMAL($waiting_gain, digits: 1) } points better than cooking at once.
waiting-paragraph_3 = Cook when your hand is full, when nothing is worth taking, or when the end is near.
moon_first-prompt = You have three lawyer's wigs and a pan. You also have 6 sticks and three free slots.
moon_first-explanation = Pay 2 sticks for the moon. Your lawyer's wigs will still score 6 points later. If you cook now, your opponent can buy the moon for 1 stick.
basket_first-prompt = You could cook three hens of the woods for 9 points. You have three free slots.
basket_first-explanation = Take the basket. The hens are safe in your hand, and you have room to go on collecting. If you cook now, your opponent gets the basket for free.
second_dish-prompt = Your porcini are ready to cook, and you have one free slot.
second_dish-explanation = Take the hen of the woods in slot 1. With your night card, it makes a second dish worth 9 points. Your hand is then full, but you can cook either dish next turn. If you cook now, the hen decays, and your opponent can take it.

## The opponent

opponent-title = Watch what you leave
opponent-paragraph_1 = Taking a card from slots 1 to 3 slides the card in slot 4 to your opponent's feet. If you take nothing from the forest, it stops in slot 3 and costs a stick.
opponent-paragraph_2 = Against an opponent with no sticks, that decides who gets the card. Sliding a moon to their feet then costs you about { DECIMAL($moon_slide, digits: 1) } points. If they have sticks, it costs only { DECIMAL($moon_slide_with_sticks, digits: 1) }.
opponent-paragraph_3 = Remember what your opponent has taken, too. A card that completes their dish can be worth taking just to keep it from them.
moon_in_slot_4-prompt = This is the first turn, and neither player has a stick. Who will get the moon?
moon_in_slot_4-explanation = Put down your pan. The moon stops in slot 3, which your opponent cannot afford, and it reaches your feet next turn. Taking either free card would hand it to them.
basket_in_slot_4-prompt = Neither player has a stick. Think about where each card will be after your move.
basket_in_slot_4-explanation = Take the decay pile. The forest moves by only one card, so the basket stops in slot 3, out of your opponent's reach. Taking the pan or the cider would slide it to their feet.
their_chanterelles-prompt = Look at your opponent's known cards before you choose.
their_chanterelles-explanation = Take the chanterelle in slot 2. Your opponent holds two, and this one would give them a dish worth 12 points. The other chanterelle stops in slot 3, and they have no stick to pay for it.

## The ending

ending-title = Count the last turns
ending-paragraph_1 = The game ends when the forest is empty, and the cards in your hand then score nothing.
ending-paragraph_2 = A turn uses up two forest cards if one is taken, and otherwise one. With eight cards left, you have between two and four turns, and your opponent can keep it short.
ending-paragraph_3 = Each dish needs a turn and a pan. Count both before you take another card.
last_turn-prompt = Three cards are left, and you are 11 points behind. A fifth hen of the woods is at your feet.
last_turn-explanation = Cook your four hens now. They score 12 points and put you ahead by one. If you take the fifth, only one card is left, and the game ends on your opponent's turn.
pan_first-prompt = Five cards are left. You hold five hens of the woods and a cider, and a sixth hen is in the decay pile.
pan_first-explanation = Take the pan. You have none, and you can count on only one more turn. In that turn you cook the hens with the cider for 20 points. If you take the sixth hen first, the game can end before you cook.
small_dish_wins-prompt = Five cards are left, and you are 2 points behind. You can afford the moon.
small_dish_wins-explanation = Take a pan. Next turn your three honey fungi score 3 points, which is enough to win. The moon comes too late: you would have no time both to get a pan and to cook.
