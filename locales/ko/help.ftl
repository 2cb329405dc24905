### The command-line help of `funjai play`, `table`, `hint` and `review`.

command_play = 봇과 게임을 합니다.
command_table = 실물 카드 게임에서 힌트를 받습니다.
command_hint = 한 국면에서 둘 수 있는 수의 순위를 매깁니다.
command_review = 끝난 게임을 복기합니다: 그래프, 실수, 한 수씩 보기.
lang = { $others } 또는 { $last }. [기본값: 시스템 언어]
server = HOST:PORT. [기본값: 전용 서버]
token = 서버의 인증 토큰.
tls = 시스템의 인증 기관을 믿고 TLS를 씁니다.
ca_file = 이 PEM 파일을 믿고 TLS를 씁니다.
new = 하던 게임을 이어서 할지 묻지 않습니다.
json = 서비스의 응답을 JSON으로 출력합니다.
time_ms = 탐색 한 번의 최대 시간.
simulations = 탐색 한 번의 최대 시뮬레이션 수.
level = 입문, 초급, 중급, 고급, 달인 또는 1~5.
first = 먼저 하는 쪽: 나, 봇, 무작위.
deal_seed = 시드가 같으면 카드 순서와 봇의 수가 같습니다.
tutor = 큰 실수를 하면 무를 기회를 줍니다.
name = 기보에 남길 내 이름.
view_file = JSON으로 된 View 파일. -는 표준 입력.
threads = 탐색에 쓸 스레드 수.
search_seed = 같은 탐색을 되풀이할 수 있게 합니다.
record_file = 기보 파일. -는 표준 입력. [기본값: 마지막 게임]
seat = 누구의 수를 볼지. 0이 선공. [기본값: 나, 없으면 둘 다]
