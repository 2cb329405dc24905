command_play = Zagraj z botem.
