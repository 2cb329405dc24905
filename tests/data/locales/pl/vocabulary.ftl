card-morel = Smardz
card-chanterelle = Kurka
card-pan = Patelnia
typed-take = weź, bierz
typed-numerals = jeden/jedna, dwa/dwie, trzy
