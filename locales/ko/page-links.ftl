### The page's texts that name its on-demand screens, and so are needed before those are loaded.

analysis_board = 분석판
analysis_board_text = 승률을 보면서 양쪽 수를 마음대로 둬 봐요
open_analysis = 분석
two_players = 둘이서 하기
two_players_text = 기기 하나를 주고받으며 친구와 겨뤄요
screen_not_loaded = 화면을 불러오지 못했습니다. 연결과 서버 상태를 확인하고 다시 시도하세요.
