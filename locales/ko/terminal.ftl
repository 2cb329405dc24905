### The terminal's texts.

you = 나
bot = 봇
opponent = 상대
sticks = 막대기 { $count }개
none = 없음
header = 나 { $mine } : { $theirs } { $other } | 남은 카드 { $deck }장
named_header = { $own }: { $mine }, { $other }: { $theirs } | 덱 { $deck }장
hand = 핸드 { $size }/{ $limit }
supplies = 막대기 { $sticks }, 빈 팬 { $pans }, 바구니 { $baskets }
poisoned = 중독
known_cards = 가진 카드
unknown_day = 모르는 카드 { $count }장
unknown_night = 밤 카드 { $count }장
dishes = 요리
forest = 숲 (x: 가져올 수 없음)
my_hand = 내 핸드 { $size }/{ $limit }
values_heading = 맛/막대기
free = 발 앞
decays_next = 발 앞 <
decay = 썩은 카드 더미 { $size }/4
cleared_in =
    { $count ->
        [1] 이번 차례가 끝나면 버려집니다
       *[other] { $count }차례 뒤에 버려집니다
    }
with_night = ({ $day }+밤)
only_night = (밤)
can_cook = 요리 { $points }
options_heading = 입력
# An ending that is left out of the short form of a card's name.
name_suffix = 버섯
must_discard = 핸드 제한을 { $count }장 넘었습니다. 버릴 카드의 번호나 이름을 입력하세요.
prompt = >{" "}
hint_heading = 왼쪽부터 승률, 예상 점수 차, 둘 수입니다.
hint_go = '진행'은 첫 번째 수를 둡니다. 질문: 왜, 왜 3번, 위협, 수순, 힌트 전부
hint_stats = { NUMBER($ms, maximumFractionDigits: 0, useGrouping: 0) } ms 동안 시뮬레이션 { DECIMAL($simulations) }회
hint_solved = 끝까지 다 읽었습니다.
compiling = 탐색 엔진을 컴파일하는 중입니다. 처음 한 번만, 30초쯤 걸립니다.
unknown_level = '{ $word }': 그런 난이도는 없습니다. 난이도: { $levels }
unknown_starter = '{ $word }': 나, 봇, 무작위 중에서 고르세요.
nothing_to_undo = 무를 수가 없습니다.
line_too_long = { $limit }자가 넘는 입력은 쓸 수 없습니다.
turn_undone = 지난 차례를 물렀습니다.
saved = 게임을 저장했습니다. 'funjai { $command }' 명령으로 이어서 할 수 있습니다.
not_saved = 이번 차례를 저장하지 못했습니다: { $cause }
current_unsaved = 지금 상태의 게임은 저장되지 않았습니다.
previous_unsaved = 이전 게임의 마지막 상태는 저장되지 않았습니다.
not_recorded = 끝난 게임을 기록하지 못했습니다: { $cause }
not_deleted = 저장된 게임을 지우지 못했습니다: { $cause }
results_unreadable = 전적을 읽을 수 없습니다: { $cause }
results_invalid_lines = { $path } 파일에서 읽을 수 없는 { $count }줄은 전적에 넣지 않았습니다.
key_missing = { $path } 파일을 봉인한 키가 { $keys }에 없어서 그대로 두었습니다. 예전 키를 넣으면 이어서 할 수 있습니다.
server_keys = { $server } 서버의 키 파일
damaged_save = { $path } 파일이 손상되어 그대로 두었습니다: { $cause }
other_server = { $path } 파일은 다른 서버({ $server })의 게임이어서 그대로 두었습니다.
local_server = 로컬 서버
unfinished_games = 끝나지 않은 게임:
ask_resume = 이어서 할까요? (Enter 또는 번호: 이어 하기, n: 새 게임, 'x 1': 삭제){" "}
file_unreadable = { $path } 파일을 읽을 수 없습니다: { $cause }
not_utf8 = { $path } 파일은 UTF-8 텍스트가 아닙니다. UTF-8로 저장한 뒤 다시 시도하세요.
outcome_win = { $mine } 대 { $theirs }, 이겼습니다!
outcome_loss = { $mine } 대 { $theirs }, 졌습니다.
outcome_draw = { $mine } 대 { $theirs }, 비겼습니다.
tie_break = 요리한 버섯 수로 승부가 갈렸습니다: { $mine } 대 { $theirs }.
results = 전적(승-패-무): { $levels }.
record_saved = 다시 보려면: funjai review { $path }
ask_play_again = 한 판 더? (y, n, r: 복기, m: 실수 보기, a: 분석, 또는 난이도){" "}
reviewing = 게임을 복기하는 중입니다...
chart = 내 승률의 흐름:
chart_seat = 승률의 흐름 ({ $name }):
order_0 = 선공
order_1 = 후공
final_score = 최종 점수: { $mine } 대 { $theirs }.
score_at_stop = 중단된 시점의 점수: { $mine } 대 { $theirs }.
seat_resigned = { $player } 쪽이 기권했습니다
seat_forfeited = { $player } 쪽이 몰수패했습니다
seat_forfeited_for = { $player } 쪽이 몰수패했습니다. 사유: { $cause }
unfinished_record = 끝나지 않은 기보이며, 이유는 적혀 있지 않습니다. 기록된 수까지만 복기했습니다.
replay = 다른 게임에서 다시 둔 게임
mistakes_heading = 가장 아쉬운 수:
no_mistakes = 승부에 영향을 준 실수가 없습니다.
table_title = 실물 게임
ask_forest = 숲의 카드 8장 (발 앞부터):{" "}
ask_dealt = 내가 받은 카드 3장:{" "}
ask_night = 내가 뽑은 밤 카드 ({ $count }장):{" "}
ask_shows = 상대가 받은 바구니, 광대버섯, 달 (없으면 Enter):{" "}
ask_starter = 누가 먼저 하나요? (나/상대){" "}
ask_revealed = 새로 펼친 카드 ({ $count }장):{" "}
prompt_mine = 내 수>{" "}
prompt_theirs = 상대의 수>{" "}
opponent_options = 상대의 수를 입력하세요: 자리 번호, 더미, 팬, '판매 그물 2', '요리 곰보 3'
table_end = Enter: 나가기, 복기, 분석, 무르기, 수정, 새게임 >{" "}
table_over = '{ $line }': 게임이 끝나서 쓸 수 없는 입력입니다.
table_archived = 끝난 게임을 보관했습니다: { $path }
not_your_turn = 힌트는 내 차례에만 볼 수 있습니다.
welcome_easier = '새게임 입문'을 입력하면 더 쉬운 상대와 시작합니다.
unavailable = { $server } 서버에 연결할 수 없습니다.
deadline_exceeded = { $server } 서버가 제때 응답하지 않았습니다.
search_truncated = 서버에 시간이 모자라 탐색을 다 하지 못했습니다.
resigned = 내가 기권했습니다.
confirm_resign = 이 게임을 기권할까요? (y/n){" "}
tutor_on = 코치를 켰습니다. 큰 실수를 하면 무를 기회를 드립니다.
tutor_off = 코치를 껐습니다.
confirm_undo = 무를까요? (Enter: 무르기, n: 그대로 두기, 왜: 설명){" "}
results_assisted = 도움받은 게임: { $levels }.
no_last_game = 끝낸 게임이 아직 없습니다. 기보 파일을 지정하세요
review_prompt = Enter: 다음, b: 이전, m: 실수, r: 다시 두기, a: 분석, 왜, 도움말, q >{" "}
review_help = { $first }부터 { $count }까지 번호를 입력하면 그 수를 보여 줍니다. 다른 수가 궁금하면 '왜 3번'처럼 물어보세요. 명령은 '도움말'에 있습니다.
review_title = { $count }수 중 { $number }번째
ask_next = 누구 차례인가요? (나/상대){" "}
ask_which = 몇 번인가요?{" "}
ask_instead = '{ $word }' 대신 (Enter: 빼기):{" "}
ask_instead_guess = '{ $word }' 대신 (Enter: { $guess }):{" "}
need_numbers = 숫자 { $count }개를 입력하세요.
ask_fix = 올바른 수 (Enter: 수는 그대로, 카드만 수정):{" "}
fix_help = 기록은 '수정 3', 잘못 넣은 카드는 '수정 숲 2'나 '수정 곰보'처럼 고칩니다.
fix_drop = 그러면 { $number }번 기록이 맞지 않습니다. 거기부터 { $count }개를 지울까요? (y/n){" "}
fix_accept = { $number }번 기록에서 가져온 카드를 바꿀까요? (y: 바꾸기, n: 수정 취소){" "}
fix_changed = { $number }번 기록이 바뀌었습니다: { $description }
fix_cancelled = 수정을 취소했습니다. 바뀐 것은 없습니다.
join_forest = 숲의 카드 (발 앞부터):{" "}
join_decay = 썩은 카드 더미 (오래된 것부터):{" "}
join_hand = 내 핸드 (밤 카드는 '밤 그물'처럼):{" "}
join_my_supplies = 내 막대기, 빈 팬, 바구니, 광대버섯의 수 ('3 1 0 0'):{" "}
join_my_dishes = 내 요리 ('3 곰보 / 4 표고 버터'):{" "}
join_known = 상대 핸드에 있다고 아는 카드:{" "}
join_hidden = 그 밖에 상대가 든 낮 카드와 밤 카드의 수 ('4 1'):{" "}
join_their_supplies = 상대의 막대기, 빈 팬, 바구니, 광대버섯의 수:{" "}
join_their_dishes = 상대의 요리:{" "}
join_discarded = 버린 카드 더미 ('4 뽕 2 달', Enter: 건너뛰기, 힌트는 덜 정확해짐):{" "}
join_deck = 덱에 남은 카드 수:{" "}
join_again = 몇 번 답을 다시 입력할까요?{" "}
join_error = { $number }번 답: { $cause }
welcome =
    펀자이에 오신 것을 환영합니다. 같은 버섯을 모아 요리해서 점수를 얻으세요.
    숫자를 입력하면 그 자리의 숲 카드를 가져옵니다. 게임 방법은 '규칙', 명령은
    '도움말'에 있습니다. '힌트'는 수를 권하고, '코치'는 큰 실수를 알려 줍니다.
    이유가 궁금하면 '왜'를 입력하세요. 전략은 'funjai learn'에서 배울 수 있습니다.
table_welcome =
    카드는 이름 앞부분만 입력하면 됩니다. 예: '뽕 목 먹 표 잎 곰, 2 팬'
    수는 둘 때마다 입력하세요. '힌트', '무르기', '도움말'을 쓸 수 있습니다.
    이미 시작한 게임이라면 '중간'을 입력하세요.
help =
    1 ... 8            그 자리의 숲 카드 가져오기 ('곰보 가져오기'도 됩니다)
    더미      d        썩은 카드 더미를 모두 가져오기
    요리 버섯 c        그 버섯을 전부, 가장 좋은 양념으로 요리: '요리 표고'
                       정확히 고르려면: '요리 표고 3 밤 버터 손'
                       (숫자는 낮 카드의 수, '양념없이'는 버터와 사과주 빼기,
                       '손'이나 '테이블'은 쓸 팬)
    판매 버섯 s        그 버섯을 전부 판매. 일부만 팔려면: '판매 그물 2'
    팬        p        핸드의 팬을 테이블에 내려놓기
    버리기    x        광대버섯 때문에 카드를 버리기
    힌트      h        좋은 수와 그 이유          진행    g   가장 좋은 수 두기
    목록      m        둘 수 있는 모든 수         무르기  u   한 차례 되돌리기
    보기      l        테이블 다시 보기           규칙    r   게임 방법
    카드               카드 설명과 남은 수        종료    q   저장하고 나가기
    분석               분석판에서 양쪽 수를 두어 보기
    Tab으로 자동 완성됩니다. 영어 명령은 한글 자판 상태에서도 통합니다.
help_play =
    새게임 난이도      새 게임 시작               기권        이 게임 포기하기
    코치               큰 실수 알림을 켜거나 끄기
help_table =
    1 뽕 꾀            수, 내가 뽑은 밤 카드, 새로 펼친 카드를 한 줄에
    기록               지금까지 입력한 수와 펼친 카드를 번호와 함께 보기
    수정 번호          그 기록 고치기. '수정 0'은 처음 배치
    수정 카드          카드 한 장 고치기: '수정 숲 3', '수정 핸드', '수정 곰보'
    무르기, 복구       방금 한 입력이나 수정을 되돌리기, 되돌린 것을 되살리기
    취소               입력이나 수정을 하다가 그만두기
    복기               지금까지 둔 내 수 평가     저장 파일   기보 저장하기
    새게임, 중간       다른 게임을 처음부터, 또는 중간부터 따라가기

## The turns that are left. $count is a text, such as "3", "2-3" or "약 14", and $max is the upper bound.

about = 약 { $count }
own_turns_left =
    { $max ->
        [1] 내 마지막 차례
       *[other] 내 차례 { $count }번 남음
    }
opponent_turns_left =
    { $max ->
        [1] 상대의 마지막 차례
       *[other] 상대 차례 { $count }번 남음
    }

## Questions. $move is a move as it is typed.

help_questions =
    왜                 최선의 수가 좋은 이유. 수를 둔 직후에는 그 수의 평가
    왜 3번             그 수로 잃는 것과 그 이유: '표고 요리는 왜 안 돼?'
    힌트 전부          모든 수의 승률과 예상 점수 차
    위협, 위협 3번     상대가 다음 차례에 노리는 수
    수순, 수순 3번     앞으로 예상되는 수순
hint_rival = [{ $move }] 대비:
hint_overruled = 더 깊이 읽어 보면 힌트의 첫 번째 수 [{ $first }]보다 [{ $best }] 쪽이 낫습니다.
hint_equivalent = (사실상 같은 수: [{ $move }])
hint_unsearched = 탐색하지 못한 수: { $moves }. '왜'와 함께 입력하면 평가해 드립니다.
compared_with_best = 최선의 수 대비:
figures = 내 승률은 { PERCENT($chance) }, 예상 점수 차는 { DECIMAL($lead, digits: 1, sign: "always") }점입니다.
rival_figures = 이 수라면 내 승률은 { PERCENT($chance) }, 예상 점수 차는 { DECIMAL($played_lead, digits: 1, sign: "always") }점 대신 { DECIMAL($lead, digits: 1, sign: "always") }점입니다.
own_move = { $number }번째 수
opponent_move = { $number }번째 수(상대)
better_move = 더 나은 수
opponent_better_move = 상대에게 더 나았던 수
runner_up = 그다음으로 좋은 수
equal_move = 똑같이 좋은 수
line_heading = 예상 수순
line_end = 그 뒤는 아직 안 나온 카드에 달렸거나 확실하지 않습니다.
line_empty = 게임이 끝나거나 안 나온 카드에 달려 있어서, 이어지는 수순은 없습니다.
last_move_heading = 방금 둔 수를 돌아봅니다.
last_move_heading_own_turn = 방금 둔 수를 돌아봅니다. 지금 둘 수가 궁금하면 '지금 왜'를 입력하세요.
no_last_move = 아직 둔 수가 없습니다.
json_one_question = --json에는 --why, --threats, --line 중 하나만 쓸 수 있습니다

## Reviews

review_progress = 복기하는 중: { $count }수 중 { $number }번째
graded_move = { $number }번째 수는 { $grade }: { $move }
graded_seat_move = { $number }번째 수({ $player })는 { $grade }: { $move }
review_viewer = 여기서 '나'는 { $player }입니다.
review_mistake_options = 더 나은 수를 직접 찾아보려면 'r', 바로 보려면 '왜'를 입력하세요.
review_no_move = 먼저 Enter를 누르거나 수의 번호를 입력하세요.
review_opponent_move = 상대가 둔 수에는 '왜'와 '수순'만 물어볼 수 있습니다. 상대 쪽에서 보려면: funjai review --seat { $seat }
ask_in_review = 게임이 끝났습니다. 'r'이나 'm'으로 복기를 열면 어느 수든 물어볼 수 있습니다.
lesson_link = 관련 강의: { $title } (funjai learn { $idea })
puzzles_stored = 이 게임의 퍼즐 { $count }개: funjai puzzles, 내 약점 보기: funjai insights
mistakes_not_saved = 이 게임의 실수를 저장하지 못했습니다: { $cause }
help_review =
    Enter, b           다음 수, 이전 수
    번호               그 번호의 수로 가기
    실수      m        다음 실수로 가기 (손해가 큰 순서)
    다시      r        더 나은 수 찾기 (봇과 다시 두거나 퍼즐로 풀기)
    분석      a        이 국면부터 양쪽 수를 두어 보기
    보기, 카드         테이블 다시 보기, 카드 설명과 남은 수
    종료      q        복기 끝내기
    최선 수순          최선의 수를 뒀을 때의 예상 수순

## The course and puzzles

course_heading = 전략 강의
lesson_progress = { $count }문제 중 { $solved }개 해결
ask_lesson = 몇 번 강의를 볼까요? (Enter: { $number }번, q: 나가기){" "}
ask_exercises = Enter: 문제 풀기, b: 강의 목록, q: 나가기 >{" "}
unknown_lesson = '{ $word }': 그런 강의는 없습니다. 1부터 { $count }까지의 번호나 다음 이름을 입력하세요: { $ideas }
exercise_title = 문제 { $number }/{ $count }
puzzle_title = 퍼즐 { $number }/{ $count }
puzzle_prompt = 지난 게임의 { $number }번째 수에서 놓친 국면입니다. 최선의 수를 찾아보세요.
puzzle_without_lesson = 이 국면을 다루는 강의는 없습니다.
puzzle_played = 게임에서 둔 수: { $move }
no_puzzles = 아직 퍼즐이 없습니다. 복기에서 찾은 실수 중 정답이 분명한 것이 퍼즐이 됩니다. 'funjai play'로 한 판 하거나 'funjai insights'로 지난 게임을 복기해 보세요.
no_idea_puzzles = 이 강의에 해당하는 퍼즐은 아직 없습니다. 연습 문제: funjai learn { $idea }
puzzles_summary = 퍼즐 { $count }개 중 { $solved }개를 풀었습니다. 나머지는 한 번에 맞힐 때까지 다시 나옵니다.
puzzles_all_solved = 퍼즐 { $count }개를 모두 풀었습니다. 다시 풀려면 --all을 붙이세요.
solver_correct = 정답입니다.
solver_answer = 정답은 이렇습니다.
solver_wrong = 더 좋은 수가 있습니다. 다시 두어 보거나 '정답'을 입력하세요.
solver_next = Enter: 다음, q: 나가기, 질문(왜 3번, 수순, 위협) >{" "}
progress_unreadable = 학습 기록을 읽을 수 없습니다: { $cause }
progress_not_saved = 학습 기록을 저장하지 못했습니다: { $cause }
help_solver =
    게임에서처럼 수를 입력하세요: '3', '더미', '요리 표고', '판매 그물 2'
    정답               정답 보기                  건너뛰기    나중에 풀기
    강의               강의 읽기                  목록    m   둘 수 있는 모든 수
    보기      l        테이블 다시 보기           규칙    r   게임 방법
    카드               카드 설명과 남은 수        종료    q   나가기
    맞히기 전에 아래 질문을 하면 푼 것으로 치지 않습니다.
    분석               분석판에서 양쪽 수를 두어 보기

## Insights

insights_progress = 지난 게임을 복기하는 중: { $count }판 중 { $number }번째 (Ctrl-C: 나머지 건너뛰기)
insights_no_games = 복기한 게임이 아직 없습니다. 'funjai play'로 한 판 해 보세요.
insights_no_mistakes = 복기한 게임에 실수가 없습니다.
insights_heading = { $count }판에서 나온 실수를 손해가 큰 순서로 묶었습니다. 손해는 한 판 평균입니다.
insights_cost = 실수 { $count }번, 승률 -{ $chance }p, -{ DECIMAL($points, digits: 1) }점
insights_puzzles = funjai puzzles { $idea } (남은 퍼즐 { $count }개)
insights_other = 그 밖

## Real tables

hint_free_title = 힌트 없음
hint_free_notice = 이 게임은 기록만 합니다. 힌트와 복기는 게임이 끝난 뒤에 볼 수 있습니다.
hint_free_refusal = 힌트 없이 하는 게임입니다. 끝난 뒤에 볼 수 있습니다.
unknown_discards_notice = 버린 카드 { $count }장을 몰라서 힌트와 복기가 덜 정확합니다.
prompt_help =
    카드는 이름 앞부분만 입력하면 됩니다. 예: '뽕 목 먹 표 잎 곰, 2 팬'
    '무르기'는 앞 질문으로 돌아가고, '취소'는 하던 입력을 그만둡니다.
log_setup = 처음 배치. 숲: { $forest }. 내 핸드: { $hand }.
log_revealed = 펼친 카드: { $cards }.
entry_undone = { $number }번 기록을 물렀습니다. '복구'로 되살릴 수 있습니다.
correction_undone = 수정하기 전으로 되돌렸습니다. '복구'로 되살릴 수 있습니다.
redone = 되돌렸던 것을 복구했습니다.
nothing_to_redo = 복구할 것이 없습니다.
no_such_entry = 기록은 0번부터 { $last }번까지 있습니다. '기록'으로 확인하세요.
fix_cancel_help = 그만두려면 '취소'를 입력하세요.
fix_no_card = '{ $word }': 입력한 카드 중에 그런 카드는 없습니다.
fix_whole_entry = 그 기록을 통째로 다시 입력하려면: 수정 { $number }
fix_other_draws = 그러면 { $number }번 기록에서 뽑는 카드 수가 달라집니다.
traced_card = { $card }: { $location } ({ $number }번 기록에서 나옴)
location_forest = 숲 { $number }번 칸
location_decay = 썩은 카드 더미의 { $number }번째
location_me = 내 카드
location_opponent = 상대 카드
location_discarded = 버려진 카드
ask_right_card = 실제 카드:{" "}
ask_right_night_card = 실제 밤 카드:{" "}
ask_forest_again = 숲의 카드 8장 (Enter: 그대로):{" "}
need_one_card = 카드를 한 장만 입력하세요.
table_unfinished = 아직 끝나지 않은 게임입니다. 현재 점수: { $mine } 대 { $theirs }.
table_has_one_seat = 실물 게임의 기보에는 내 카드만 있어서 --seat 1로는 복기할 수 없습니다
review_ungraded_move = 상대의 핸드를 모르므로 상대의 수는 평가하지 않습니다. '분석'에서는 카드를 임의로 채워 두어 볼 수 있습니다.
retry_own_move = 내가 둔 수만 다시 둘 수 있습니다.
retry_prompt = 최선의 수를 찾아보세요. '종료'를 입력하면 복기로 돌아갑니다.

## Files

file_name_required = '저장 game.json'이나 '열기 game.json'처럼 파일 이름을 함께 입력하세요.
confirm_overwrite = 이미 있는 파일입니다. 덮어쓸까요? (y/n){" "}
file_kept = 저장하지 않았습니다.
file_written = 저장했습니다: { $path }
file_unwritable = { $path } 파일에 저장하지 못했습니다: { $cause }

## Two players

two_players_title = 2인 대전
default_name = 플레이어 { $number }
ask_name = { $name }의 이름 (Enter: 건너뛰기):{" "}
prompt_named = { $name }>{" "}
cover = 이제 { $name } 님 차례입니다. 다른 분은 화면을 보지 마세요.
cover_prompt = Enter: 내 카드 보기, u: 방금 둔 수 무르기, q: 나가기 >{" "}
hint_seats = 힌트를 볼 수 있는 사람: { $names }
no_hint_seats = 힌트 없이 합니다. 켜려면 '핸디캡 이름'이나 '핸디캡 둘 다'를 입력하세요.
seat_hint_refusal = 지금 { $name } 님은 힌트를 볼 수 없습니다. 서로 동의하면 '핸디캡 나'로 켜세요.
unknown_hint_seats = 힌트를 볼 사람을 고르세요: { $names }, 나, 상대, 둘 다, 없음
named_win = { $mine } 대 { $theirs }, { $winner } 님이 이겼습니다!
named_resignation = 기권승입니다. { $loser } 님이 기권해서 { $winner } 님이 이겼습니다.
ask_rematch = 한 판 더? (y, n, r: 복기, m: 실수 보기, a: 분석){" "}
tutor_needs_bot = --tutor는 봇과 하는 게임에만 쓸 수 있습니다. 둘이서 할 때는 --handicap을 쓰세요
hints_need_two_players = --handicap은 --two-players와 함께 써야 합니다
help_two_players =
    핸디캡 누구        힌트를 볼 사람 정하기: 이름, 나, 상대, 둘 다, 없음
    새게임             새 게임 시작               기권        이 게임 포기하기

## The analysis board

analysis_title = 분석 #{ $number }
analysis_prompt = 분석>{" "}
analysis_intro = 게임의 실제 카드를 쓰는 분석판입니다. 양쪽 수를 두어 보세요. (q: 나가기)
analysis_intro_sampled =
    분석판입니다. 양쪽 수를 두어 보세요. (q: 나가기)
    처음에 { $name } 님이 모르던 카드는 임의로 채우고 *로 표시합니다.
    '섞기'로 다시 나누거나 '지정'으로 직접 고를 수 있습니다.
analysis_resampled = 이 국면부터 { $name } 님이 모르는 카드를 임의로 채워 분석합니다. '무르기'를 입력하면 실제 카드로 돌아갑니다.
analysis_start = 시작 국면
analysis_at_start = 여기가 시작 국면입니다.
analysis_at_end = 이 수순은 여기까지입니다. 수를 입력하거나 '진행'으로 최선의 수를 두세요.
analysis_game_over = 이 수순에서는 게임이 끝났습니다. '이전'으로 돌아갈 수 있습니다.
analysis_saved = 이어서 분석하려면: funjai analyze { $path }
analysis_not_saved = 분석을 저장하지 못했습니다: { $cause }
link_unreadable = 링크가 잘렸거나 손상되었거나, 더 새로운 버전에서 만든 것입니다.
share_help = 'funjai web'이 켜져 있을 때 이 링크로 분석을 열 수 있습니다. 페이지 주소가 다르면 '공유 주소'처럼 입력하세요.
sampled_legend = *: 임의로 채운 카드
next_moves = 다음 수: { $moves }
variations_help = >는 지금 국면, +는 갈라지는 수입니다. '이동 3'을 입력하면 #3으로 갑니다.
no_such_move = '이동 0'처럼 0부터 { $last }까지의 번호를 입력하세요. 번호는 '변화'로 확인합니다.
line_promoted = 이 수순을 기본 수순으로 올렸습니다.
line_removed = 그 수부터 뒤를 지웠습니다. '무르기'로 되살릴 수 있습니다.
dealt_again = 임의로 채우거나 지정한 카드를 모두 다시 나눴습니다. 되돌리려면 '무르기'.
moves_dropped = 이 카드로는 둘 수 없는 수 { $count }개를 뺐습니다.
choose_help = 입력하지 않은 카드는 임의로 채웁니다. 그만두려면 '취소'를 입력하세요.
choose_usage = '지정 8 곰보'처럼 * 표시가 있는 숲 칸과 카드 한 장을 입력하세요. '지정'만 입력하면 숨은 핸드와 덱을 정합니다.
ask_chosen_hand = 시작 국면에서 { $name } 님이 숨기고 있는 카드:{" "}
ask_chosen_deck = 시작 국면부터 나올 카드 (순서대로):{" "}
ask_chosen_card = 그 칸에 놓을 카드:{" "}
evaluating = 수를 읽는 중입니다...
evaluation_heading = 둘 차례인 { $name } 님의 승률과 예상 점수 차 (시뮬레이션 { DECIMAL($simulations) }회):
evaluation_solved = 둘 차례인 { $name } 님의 승률과 예상 점수 차 (끝까지 읽음):
help_analysis =
    둘 차례인 쪽의 수를 게임에서처럼 입력하세요. 다른 수를 두면 변화가 생깁니다.
    진행      g        최선의 수 두기             무르기  u   되돌리기
    Enter, b           다음 수, 이전 수           처음, 마지막
    변화      v        모든 수와 번호 보기        이동 번호
    올리기, 지우기     이 수순을 기본 수순으로 삼기, 이 수부터 지우기
    섞기               * 표시가 있는 카드를 다시 나누기
    지정               숨은 핸드와 덱 정하기. 한 칸만 바꾸려면 '지정 8 곰보'
    중간               보이는 카드를 입력해서 다른 국면 만들기
    저장 파일, 열기 파일(또는 링크), 공유, 목록, 카드, 보기, 규칙, 종료
    방금 왜            이 국면을 만든 수의 평가
