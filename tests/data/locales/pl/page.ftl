language_name = Polski
play = Graj
error-unavailable = Serwer nie odpowiada.
card_count =
    { $count ->
        [one] { $count } karta
        [few] { $count } karty
       *[many] { $count } kart
    }
