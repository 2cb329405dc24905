rules = zasady
