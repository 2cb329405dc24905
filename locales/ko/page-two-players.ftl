### The page's texts for a game between two people. They are loaded with that screen.

two_players-intro = 이 기기 하나로 번갈아 둡니다. 차례가 바뀔 때마다 화면을 가리므로 서로의 카드는 보이지 않습니다.
two_players-default_name = 플레이어 { $number }
two_players-first_name = 선공 이름
two_players-second_name = 후공 이름
two_players-equal_names = 누구 차례인지 알 수 있게 이름을 서로 다르게 적어 주세요.
two_players-swap = 순서 바꾸기
two_players-handicap = 핸디캡
two_players-handicap_text = 실력 차이가 나면 힌트를 허용해 보세요. 힌트는 그 사람이 볼 수 있는 카드만으로 계산합니다.
two_players-hints_for = { $name } 님 힌트 허용
two_players-turn_of = { $name } 님 차례
two_players-look_away = { $name } 님은 잠깐 다른 곳을 봐 주세요.
two_players-uncover = { $name } 님 카드 보기
two_players-cards_of = { $name } 님의 카드
two_players-hand_over = { $name } 님에게 넘기기
two_players-cover = 내 카드 가리기
two_players-drawn = 뽑은 카드: { $cards }
two_players-drawn_text = 상대에게는 보이지 않습니다.
two_players-resign_question = { $name } 님, 기권할까요? 상대의 승리로 끝납니다.
