sticks =
    { $count ->
        [one] { $count } patyk
        [few] { $count } patyki
       *[many] { $count } patyków
    }
