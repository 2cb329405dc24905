### The browser page's texts.

# The name of this language in itself, for the language switch.
language_name = 한국어
language_menu = 언어

## Everywhere

home = 처음 화면
close = 닫기
cancel = 취소
delete = 삭제
delete_question = 이 게임을 삭제할까요? 여기서 나온 퍼즐도 함께 지워지고, 되돌릴 수 없습니다.
loading = 테이블을 준비하는 중…
first_start = 맨 처음 실행할 때는 봇을 준비하느라 1분쯤 걸립니다.
not_found = 찾을 수 없음
not_found_text = 이 브라우저에는 이 주소에 해당하는 내용이 없습니다. 링크가 잘렸거나 삭제된 게임일 수 있습니다.
side_panel = 진행 기록과 조언
you = 나
bot = 봇
opponent = 상대
decrement = { $name } 하나 줄이기
increment = { $name } 하나 늘리기
retry = 다시 시도
access_token = 접속 토큰
link_or_token = 링크 또는 토큰
connect = 연결
error-unavailable = 서버가 응답하지 않습니다. 게임은 그대로 있으니, 네트워크 연결과 서버가 켜져 있는지를 확인하고 다시 시도하세요.
error-busy = 서버가 바쁩니다. 게임은 그대로 있으니 잠시 뒤 다시 시도하세요.
error-foreign_game = 다른 서버(또는 다른 키)에서 시작한 게임이라 여기서는 열 수 없습니다. 그 서버에서 이어 하거나, 처음 화면에서 삭제하세요.
error-unexpected = 문제가 생겼습니다. 게임은 그대로 있으니 새로 고친 뒤 다시 해 보세요.
waiting_for_server = 서버 응답을 기다리는 중…
second_count = { $count }초
error-unauthenticated = 접속 토큰이 필요한 서버입니다. QR 코드를 다시 찍거나 토큰을 입력하세요.
error-token_revoked = 접속 토큰이 더 이상 유효하지 않습니다. QR 코드를 다시 찍으세요. 게임은 그대로 있습니다.
error-token_required_in_app = 새 접속 토큰이 필요합니다. 카메라로 QR 코드를 다시 찍고, 링크를 복사해 여기에 붙여 넣으세요. 게임은 그대로 있습니다.
storage_error-unwritable = 브라우저에 더 저장할 수 없습니다. 페이지를 닫기 전에 백업을 내보내세요.
storage_error-unreadable = 저장된 데이터 일부를 읽지 못했습니다. 따로 보관해 두었고, 백업에도 들어갑니다.
storage_error-unsynced = 서버에 사본을 저장하지 못했습니다. 게임은 지금 이 브라우저에만 있습니다.

## Home

tagline = 둘이 하는 카드 게임 펀자이. 이유까지 알려 주는 상대와 한 판 하세요.
resume = 이어 하기
new_game = 새 게임
level = 난이도
who_starts = 먼저 시작
random_starter = 무작위
play = 게임 시작
learn_to_play = 처음 배우기
learn_to_play_text = 직접 해 보며 규칙을 하나씩 익혀요
real_table = 실물 카드로 하기
real_table_text = 테이블의 게임을 기록하고, 힌트와 복기를 받아요
puzzles = 퍼즐
puzzles_text =
    { $count ->
        [0] 내가 실수한 장면을 다시 풀어요
       *[other] 다시 풀어 볼 장면 { $count }개
    }
course = 전략 강좌
course_text = 짧은 설명을 읽고 문제로 익혀요
insights = 약점 분석
insights_text = 어떤 실수로 점수를 가장 많이 잃는지 봐요
history = 전적
history_text = 결과, 실력 변화, 복기
reference = 규칙과 카드
reference_text = 궁금할 때 찾아보세요
move_count = { $count }수

## Settings

settings = 설정
theme = 화면
theme-system = 기기 설정
theme-light = 밝게
theme-dark = 어둡게
animation_speed = 카드 움직임
animation_speed-calm = 천천히
animation_speed-brisk = 빠르게
animation_speed-instant = 바로
tutor = 코치: 내 수를 평가하고 실수 전에 알려 주기
confirm_taps = 터치: 한 번 누르면 카드 설명, 한 번 더 누르면 두기
morels_names = 미국판 Morels의 카드 이름 쓰기 (규칙은 그대로)
backup_text = 게임, 전적, 퍼즐은 이 브라우저에만 저장됩니다. 백업으로 다른 기기에 옮길 수 있습니다.
backup_text_with_profile = 게임, 전적, 퍼즐은 이 브라우저와 서버에 저장됩니다. 백업으로 다른 기기에 옮길 수 있습니다.
export_backup = 백업 내보내기
import_backup = 백업 불러오기
import_result =
    { $count ->
        [0] 백업의 내용이 이미 모두 들어 있습니다.
       *[other] 항목 { $count }개를 추가하거나 갱신했습니다.
    }
import_damaged = 읽지 못한 항목 { $count }개는 따로 보관했습니다.
import_not_stored = 백업을 저장하지 못해 페이지를 닫으면 사라집니다. 백업 파일을 지우지 마세요.
not_utf8 = { $name }: UTF-8 파일이 아닙니다. UTF-8로 저장한 뒤 다시 여세요.
not_a_backup = 이 페이지의 백업 파일이 아니거나 손상된 파일입니다. 바뀐 것은 없습니다.
record_not_backup = 백업이 아니라 한 판의 기보입니다. 전적 화면의 ‘기보 열기’로 여세요.
newer_backup = 더 새로운 버전에서 만든 백업입니다. 바뀐 것은 없습니다.
file_too_large = 파일이 너무 큽니다.
shortcuts = 단축키: 1~8 숲, 0 더미, H 힌트, T 상대 노림수, U 무르기, R 되살리기, C 카드, 복기와 미리 보기에서는 ← →. 카드를 오른쪽 클릭하면 설명이 나옵니다.

## The board

empty = 비어 있음
unknown_day = 모르는 카드
unknown_night = 모르는 밤 카드
unrevealed_card = 아직 펼치지 않은 카드
turns_left = 남은 차례
turns_left_exactly =
    { $count ->
        [1] 이번이 마지막 차례입니다
       *[other] 이번을 포함해 차례가 { $count }번 남았습니다
    }
turns_left_range = 이번을 포함해 차례가 { $count }번쯤 남았습니다 (적으면 { $min }번, 많으면 { $max }번)
point_count = { $count }점
dish_of_points = { $count }점짜리 요리
plus_points = +{ $count }점
verb-take = 가져오기
flavor_legend = 왼쪽 위: 요리하면 버섯 하나에 얻는 점수
sticks_legend = 오른쪽 위: 팔면 버섯 하나에 받는 막대기
verb-cook = 요리
verb-sell = 판매
verb-placePan = 놓기
verb-discard = 버리기
verb-forcedPass = 패스
discards_owed = 버릴 카드 { $count }장을 고르세요
other_variants = 다른 방법으로 요리·판매
your_turn = 내 차례: 가져올 카드를 누르세요
their_turn = 상대 차례
moves = 진행 기록
dealt = 카드를 나누었습니다.
outcome-win = 이겼습니다
outcome-loss = 졌습니다
outcome-draw = 비겼습니다
winner = { $name } 승리
you_resigned = 기권했습니다
resigned_by = { $name } 기권
forfeited_by = { $name } 몰수패
forfeit_cause = 몰수패 사유: { $cause }
score_at_that_point = 당시 점수
tie_break = 동점이면 요리한 버섯 수로 가립니다: { $mine } : { $theirs }

## A game

against_level = { $level } 봇과 대결
guided_game = 배우는 게임
hint = 힌트
undo = 무르기
redo = 되살리기
cards = 카드
rules = 규칙
show = 보기
more = 더 보기
card_count = { $count }장
this_game = 이 게임
resign = 기권
resign_question = 기권할까요? 전적에 패배로 남습니다.
play_again = 한 판 더
solved = 끝까지 다 읽었습니다
thinking = 생각하는 중… { $simulations }
simulation_count = 시뮬레이션 { $count }회
better_move = 더 나은 수
last_move = 방금 둔 수
think_again = 다시 생각하기
play_anyway = 그대로 두기
try_it = 해 보세요
got_it = 알겠어요
skip = 건너뛰기
guide_idle = 자유롭게 두어 보세요. 막히면 힌트를 누르세요. 다음 규칙은 필요할 때 알려 드립니다.
changed_hand_limit = 지금 내 핸드 제한은 { $limit }장입니다. 아래의 기본 제한은 바구니나 광대버섯으로 달라집니다.
share_deal = 같은 판 공유하기
share_deal_text = 이 서버에서 링크를 열면 같은 카드, 같은 난이도로 게임을 할 수 있습니다.
link = 링크
copy = 복사
copied = 복사했습니다.
copy_manually = 선택된 링크를 직접 복사하세요.
shared_deal = 공유받은 판
shared_deal_text = 보낸 사람과 같은 카드로 { $level } 봇과 겨룹니다.
play_this_deal = 이 판 시작하기

## Questions about a position

your_chance = 내 승률
chance_of = { $name } 승률
expected_lead = 예상 점수 차
compared_with = ‘{ $move }’에 비해:
compared_with_best = 최선의 수에 비해:
after_best_move = 더 나은 수를 두면
searches_differ = 평가할 때는 수를 따로 읽는데, 여기서는 힌트와 다른 수를 최선으로 봅니다.
rough_hints = 버린 카드 { $count }장이 무엇인지 몰라서 힌트가 덜 정확합니다.
all_legal_moves = { $count }가지 수 모두 보기
not_searched = 가망이 적어 읽지 않은 수입니다.
why = 이유
why_not = 왜 안 돼요?
back_to_moves = 목록
play_it = 이 수 두기
grading = 수를 평가하는 중…
threats = 노림수
threats_after = 상대의 노림수
threats_title = 상대가 노리는 것
finding_threats = 노림수를 찾는 중…
line = 예상 진행
expected_line = 예상 진행
line_end = 여기까지 둔 뒤의 모습
preview_title = 미리 보기: 실제로 두지 않습니다
preview_text = 이렇게 흘러갈 가능성이 큽니다. 파란 테두리가 다음 수이고, 아직 모르는 카드는 뒷면으로 보입니다.
preview_seen_by = 핸드는 맞은편({ $name })에서 알던 대로 보여 줍니다.
leave_preview = 미리 보기 닫기

## Learning

review = 복기
review_of_replay = 다시 둔 게임 복기
inherited_move = 이전 게임에서 가져온 수
move_caption = { $number }수 · { $name }
addressee = 설명에 나오는 ‘나’는 { $name }입니다.
reviewing = 게임을 돌아보는 중: { $count }수 중 { $graded }수
review_starting = 게임을 돌아보는 중…
compare_moves = 둘 수 있는 수
retry_move = 다시 풀어 보기
show_best_move = 최선의 수 보기
offer_retries = 실수한 장면에서 정답을 가리고 다시 풀어 보기
retry_title = { $number }수 다시 풀기
retry_question = 실전에서는 이렇게 두었습니다: { $move }. 더 나은 수를 찾아보세요.
back_to_review = 복기로 돌아가기
chance_lost = 승률 −{ $chance }
move_points_lost = { $points }점 손해
mistakes_so_far = 지금까지 찾은 실수
previous = 이전
next = 다음
position = 수순
end = 끝
play_on = 여기서부터
save_record = 기보 저장
seat-first = 선공
seat-second = 후공
seen_by = 보는 쪽
unfinished_record = 게임이 끝나기 전에 멈춘 기보입니다. 여기서부터 이어 둘 수 있습니다.
unfinished_table = 기록은 여기까지입니다. 게임은 끝나지 않았습니다.
opponent_not_graded = 상대의 핸드를 모르기 때문에 상대의 수는 평가하지 않습니다.
back_to_table = 입력 화면으로
luck_and_skill = 운과 실력
luck_and_skill_estimate = 운과 실력 (추정)
in_points = 점수 차 기준
by_play = 실력
by_cards = 카드 운
costliest_moves = 가장 아쉬운 수
all_moves = 모든 수
results_by_level = 난이도별 전적
counted_games_text = 다시 둔 게임, 파일로 연 기보, 힌트·노림수·무르기·코치를 쓴 게임은 세지 않습니다.
outcome_short-win = 승
outcome_short-loss = 패
outcome_short-draw = 무
points_lost = 한 수에 잃은 점수
points_lost_text = 점 하나가 한 게임이고 오른쪽이 최근입니다. 낮을수록 좋습니다. 점선은 난이도별 봇의 수준입니다.
games = 지난 게임
no_games = 끝난 게임이 여기에 쌓입니다. 터미널 게임의 기보도 열 수 있습니다.
show_more = 더 보기
replay = 다시 둔 게임
with_help = 도움 받음
open_record = 기보 열기
opened_record = 파일에서 연 기보
not_a_record = { $name }: 기보 파일이 아닙니다. 펀자이에서 저장한 파일을 고르세요.
damaged_record = { $name }: 파일이 손상되었거나 규칙에 맞지 않는 기보입니다. 게임을 한 곳에서 다시 저장해 보세요.
newer_record = { $name }: 더 새로운 버전에서 만든 기보입니다. 펀자이를 업데이트한 뒤 여세요.
backup_not_record = { $name }: 기보가 아니라 백업입니다. 설정의 ‘백업 불러오기’로 여세요.
analysis_not_record = { $name }: 기보가 아니라 분석 파일입니다. 처음 화면의 분석판에서 여세요.
from_a_file = 파일에서 가져옴
not_played_out = 중간에 끝냄
real_cards = 실물 카드
suggest_next_level = { $level } 봇과의 최근 { $games }판 중 { $wins }판을 도움 없이 이겼습니다. 한 단계 올려 볼까요?
try_level = { $level }에 도전
puzzles_left = 퍼즐 { $count }개 남음
puzzle_question = 지난 게임에서 실수했던 장면입니다. 최선의 수를 찾아보세요.
puzzle_solved = 잘 찾았습니다!
puzzle_missed = 더 나은 수가 있습니다. 다른 수를 두어 보거나 정답을 보세요.
puzzle_revealed = 별표가 붙은 수가 정답입니다.
show_answer = 정답
no_puzzles = 아직 퍼즐이 없습니다. 게임을 끝내면 실수한 장면 가운데 정답이 뚜렷한 것이 여기에 나옵니다.
no_puzzle_due = 지금 풀 퍼즐은 다 풀었습니다. 퍼즐은 나중에 다시 나오고, 틀린 것은 더 빨리 나옵니다.
practise_anyway = 모두 다시 풀기
puzzles_skipped = 건너뛴 퍼즐이 { $count }개 남아 있습니다.
try_skipped = 건너뛴 퍼즐 풀기
remove_puzzle = 이 퍼즐 지우기
remove_puzzle_question = 이 퍼즐을 지울까요? 게임은 전적에 그대로 남습니다.

## The course and the insights

course_intro = 강의마다 요령을 하나씩 배우고, 문제를 몇 개 풀어 봅니다.
all_lessons = 강의 목록
lesson = 강의 보기
lesson_titled = 관련 강의: { $title }
next_lesson = 다음 강의
next_lesson_titled = 다음 강의: { $title }
exercise = 문제 { $number }
exercise_solved = 풀었습니다
exercise_unsolved = 아직 안 풀었습니다
exercises_solved = { $count }문제 중 { $solved }문제 해결
insights_intro = 최근 { $count }판에서 실수로 잃은 점수를 유형별로 모았습니다.
no_insights = 아직 분석할 실수가 없습니다. 게임을 끝내면 실수를 유형별로 모아 보여 드립니다.
idea_cost = 한 판에 평균 { $points }점 손해 (모두 { $count }번)
other_mistakes = 그 밖의 실수
own_puzzles = 내 퍼즐 { $count }개
costliest_case = 가장 큰 실수
games_not_included = 아직 반영하지 않은 게임이 { $count }판 있습니다.
start_reviews = 지금 분석하기
stop_reviews = 분석 멈추기

## A real table

start_from = 시작 지점
from_the_deal = 처음부터
from_the_middle = 게임 도중
who_is_next = 다음 차례
forest_in_order = { $forest } (가까운 카드부터)
oldest_first = { $pile } (오래된 카드부터)
dealt_to_you = 내가 받은 카드
opponent_shows = 상대가 공개한 카드 (있다면)
known_cards = 가진 것이 확실한 카드
dish = 요리 { $number }
deck_size = 덱에 남은 카드 수
deck_size_required = 덱에 남은 카드를 세어 입력하세요. 밤 카드 덱은 빼고 셉니다.
enter_discards = 버린 카드 더미도 입력하기
discards_unknown_text = 입력하지 않으면 버린 카드를 모르는 카드로 치기 때문에 힌트가 덜 정확합니다.
impossible_set_up = 게임에서 나올 수 없는 배치입니다. 배치를 고쳐 주세요. 입력한 수는 그대로 남습니다.
tap_cards_for = 카드를 눌러 넣을 곳
tap_card_to_replace = 바꿀 카드를 누르세요
remove = 빼기
apply = 적용
cards_to_pick = 고를 카드
no_copy_left = { $card }: { $count }장이 이미 다 나왔습니다. 잘못 넣은 카드가 있으면 그것부터 고치세요.
wrong_card = 잘못 넣은 카드 고치기
correct_card = { $card } 고치기
add_to = { $field }에 추가
remove_card = { $card } 빼기
start = 시작
set_up = 처음 배치
enter_yours = 테이블에서 내가 하는 행동을 누르세요.
enter_theirs = 상대가 한 행동을 누르세요.
table_kept = 이 게임은 전적에 보관됩니다.
hint_free = 힌트 없이 기록만 하고, 끝난 뒤에 복기하기
recording_only = 기록만 하는 중입니다. 끝날 때까지 힌트가 나오지 않습니다.
review_so_far = 여기까지 복기
stop_table = 여기서 끝내기
stop_table_question = 게임을 여기서 끝낼까요? 승패 없이 전적에 남고 복기할 수 있습니다. 나중에 이어 하면 도움 받은 게임으로 칩니다.
turned_up = 펼친 카드
wrong_card_short = 카드가 틀렸나요?
which_real_card = 실제로는 어떤 카드인가요?
which_copy = 어느 카드가 틀렸나요?
which_to_swap = { $card } 카드는 이미 다 나왔습니다. 그중 어느 것이 실제로는 { $other } 카드인가요? 두 카드를 맞바꿉니다.
taken_in_move = { $number }수에 가져온 카드
entered_in_set_up = 처음 배치의 카드
drawn_in_move = { $number }수에 펼친 카드
card_was_inferred = 직접 넣은 카드가 아니라, 입력한 수나 처음 배치에서 알아낸 카드입니다. 그쪽을 고쳐 주세요.
entered_as = 지금 입력된 내용: { $move }
check_entry = { $number }번째 수를 확인하세요
reenter_entry = { $number }번째 수 다시 입력
which_turned_up = 새로 펼친 카드는?
which_night_card = 뽑은 밤 카드는?
correct_entry = { $number }번째 수 고치기
correcting = { $number }번째 수를 다시 입력하세요. 그 뒤의 수는 그대로 남습니다.
entry_conflict = 이렇게 고치면 { $number }번째 수가 성립하지 않습니다 ({ $cause }). 그 수만 다시 입력하거나, 그 수부터 모두 지울 수 있습니다.
taken_changed = 이렇게 고치면 { $number }번째 수가 달라집니다 ({ $cause }). 실제로 그렇게 두었나요?
change_entry = { $number }번째 수 바꾸기
drop_entries = 수 { $count }개 지우기
