### The page's texts for the analysis board. They are loaded with that screen.

## Starting an analysis

analysis-new = 새 분석
analysis-intro = 양쪽 수를 직접 두면서 승률이 어떻게 바뀌는지 살펴보세요. 복기, 퍼즐, 실물 카드 게임에서 ‘분석’을 눌러도 열립니다.
analysis-new_deal = 새 판으로 시작하기
analysis-paste = 또는 링크, 국면, 기보 붙여넣기
analysis-open_pasted = 붙여넣은 내용 열기
analysis-open_file = 파일 열기
analysis-unfinished_games = 진행 중인 게임 분석
analysis-unfinished_games_text = 나에게 보이는 카드만 가져옵니다. 그 게임은 도움을 받은 게임으로 기록됩니다.
analysis-stored = 저장된 분석
analysis-sampled_position = 가정한 카드가 있는 국면
analysis-unrecognized = 분석이나 기보, 국면이 아닙니다. 이 앱에서 만든 링크나 파일을 빠짐없이 넣어 주세요.
analysis-damaged = 분석이 손상되었거나 중간에 잘렸습니다. 링크 전체나 파일을 다시 받아 보세요.
analysis-newer_version = 더 새로운 버전에서 만든 분석이라 열 수 없습니다.
analysis-too_large = 분석 하나에는 { $count }수까지만 담을 수 있습니다.
analysis-rejected = 게임에서 나올 수 없는 카드나 수입니다: { $cause }

## The board

analysis-player = 플레이어
analysis-numbered_player = 플레이어 { $number }
analysis-evaluation = 형세 판단
analysis-win_probability = 승률
analysis-to_move = { $name } 차례
analysis-addressee = 아래 설명의 ‘나’는 { $name }입니다.
analysis-flip = 위아래 바꾸기

## Variations

analysis-variations = 변화도
analysis-starting_position = 시작 국면
analysis-no_moves = 카드나 추천 수를 누르면 어느 쪽이든 둘 수 있습니다. 이전 수로 돌아가 다른 수를 두면 변화도가 생깁니다.
analysis-branches = 여기서 갈라지는 수
analysis-promote = 기본 수순으로
analysis-delete_line = 이 수부터 삭제
analysis-undo_change = 되돌리기
analysis_notice-deleted = { $count }수를 삭제했습니다.
analysis_notice-redealt =
    { $count ->
        [0] 안 보이는 카드를 바꿨습니다.
       *[other] 안 보이는 카드를 바꾸고, 맞지 않게 된 { $count }수를 지웠습니다.
    }
analysis_notice-illegal = 이 분석에서 둘 수 없는 { $count }수를 지웠습니다.

## Hidden cards

analysis-sampled = 가정한 카드…
analysis-sampled_cards = 실제로는 모르고 가정한 카드: { $cards }
analysis-change_hidden_cards = 안 보이는 카드 바꾸기
analysis-hidden_cards = 안 보이는 카드
analysis-hidden_cards_text = ‘?’가 붙은 카드는 시작 국면에서 알 수 없어 가정한 것입니다. 여기서 고르지 않은 카드는 무작위로 정합니다.
analysis-choose_for = 카드를 정할 곳
analysis-hidden_hand = { $name } 핸드
analysis-hidden_hand_text = 이 핸드에 넣을 카드를 아래에서 고르세요. 여기서 다시 누르면 빠집니다.
analysis-next_cards = 덱 맨 위
analysis-next_cards_text = 시작 국면부터 나올 순서대로 아래에서 카드를 고르세요.
analysis-remove_card = { $card } 빼기
analysis-deal_again = 다시 섞기
analysis-use_chosen = 이 카드로 정하기

## Sharing

analysis-share = 공유·저장
analysis-share_text = 링크와 파일에는 카드와 수순이 모두 담기고, 열면 지금 국면이 나옵니다.
analysis-share_scope = 담을 내용
analysis-all_variations = 모든 변화도
analysis-this_variation = 지금 수순만
analysis-save_file = 파일로 저장
