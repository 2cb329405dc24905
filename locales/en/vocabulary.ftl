### Card names, and the words of typed cards and moves. No message here takes parameters.
### "typed" and "alias" list spellings, separated by ", ". The first spelling is the one shown.

## Card names

card-honey_fungus = Honey Fungus
card-tree_ear = Tree Ear
card-lawyers_wig = Lawyer's Wig
card-shiitake = Shiitake
card-hen_of_the_woods = Hen of the Woods
card-birch_bolete = Birch Bolete
card-porcini = Porcini
card-chanterelle = Chanterelle
card-morel = Morel
card-butter = Butter
card-cider = Cider
card-pan = Pan
card-basket = Basket
card-fly_agaric = Fly Agaric
card-moon = Moon

## Typed words

typed-take = take, t
typed-decay = decay, d, pile, decay pile
typed-cook = cook, c
typed-sell = sell, s
typed-pan = pan, p, place pan, put pan
typed-discard = discard, x, drop
typed-pass = pass, forced pass
typed-night = night, n
typed-plain = plain
typed-hand = hand
typed-table = table
typed-filler = the, a, an, from, on, in, card, cards, mushroom, mushrooms
typed-conjunction = and, with
typed-counter = copy, copies
typed-partitive = of
typed-slot = slot
# In ascending order from 1. A slash separates the forms of one numeral.
typed-numerals = one, two, three, four, five, six, seven, eight, nine, ten
# An ending that is left out of the short form of a card's name.
typed-name_suffix = {""}

## Other names that are accepted for cards

alias-honey_fungus = honey fungi
alias-birch_bolete = fairy ring
alias-cider = cidre
alias-pan = frying pan
alias-fly_agaric = destroying angel
