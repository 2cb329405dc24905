card_description-mushroom =
    { $points ->
        [one] { $points } punkt
        [few] { $points } punkty
       *[many] { $points } punktów
    } w potrawie.
review-loss = Średnia strata: { DECIMAL($points, digits: 2) } pkt.

# These three are invalid on purpose: an unknown variable, an unknown function and a syntax error.
level-beginner = Poziom { $unknown }
level-casual = Poziom { UNKNOWN() }
level-skilled = Poziom {
level-master = Mistrz
