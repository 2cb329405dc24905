### What may be typed for each terminal command, separated by ", ". The first spelling is the one shown.

hint = 힌트
go = 진행, 고, 추천
undo = 무르기, 되돌리기, 취소
moves = 목록
look = 보기
cards = 카드
rules = 규칙
help = 도움말, 도움
new = 새게임
quit = 종료, 그만, 끝
resign = 기권
tutor = 코치
fix = 수정
join = 중간, 참여
review = 복기
next = 다음
back = 이전
mistake = 실수
retry = 다시
delete = 버리기, 삭제
yes = 예, 네, 응, 켜기
no = 아니오, 아니요, 아니, 끄기
me = 나, 내가
opponent = 상대, 봇
random = 무작위
answer = 정답, 답, 정답 보기, 포기
skip = 건너뛰기, 스킵
lesson = 강의, 레슨
analyze = 분석, 분석판
log = 기록, 기보
redo = 복구, 되살리기
cancel = 취소
save = 저장
open = 열기, 불러오기
share = 공유
handicap = 핸디캡
both = 둘 다, 모두
nobody = 없음, 끄기
unknown = 모름, 몰라, 건너뛰기
forest = 숲
decay = 더미
hand = 핸드, 손, 손패
variations = 변화
goto = 이동
start = 처음
end = 마지막
promote = 올리기
remove = 지우기
deal = 섞기, 다시 섞기
choose = 지정, 고르기

## Questions. Their words may come anywhere in a line, and the rest of the line is a move.

hint_all = 힌트 전부, 힌트 모두, 힌트 전체, 힌트 다, 힌트 더, 전체 힌트, 모든 힌트, 모든 수, 전부, 모두, 전체
why = 왜, 왜요, 왜죠, 왜지, 왜 안 돼, 왜 안 돼요, 왜 안 되나요, 왜 안 되지, 이유, 이유는, 이유가, 설명, 설명해 줘, 어째서, 어때, 어때요, 어떤가요, 어떨까
threats = 위협, 위협은, 위협이, 위험, 노림수, 노림수는, 노림수가, 노려, 노려요, 노리나요, 노리는
line = 수순, 수순은, 예상 수순, 예상 진행, 변화도, 참고도
# These choose between the player's last move and the current position's best move.
last = 방금, 아까, 직전, 지난
now = 지금, 지금은, 최선, 최선이야, 최선인가요, 최선인, 여기서
question_filler = 안 돼, 안 돼요, 안 되나요, 안 되지, 안 되죠, 안 되는, 아니야, 아닌가요, 나빠, 나빠요, 나쁜가요, 나쁜, 좋아, 좋아요, 좋은가요, 좋은, 안 좋아, 안 좋아요, 별로야, 실수야, 뭐야, 뭐예요, 뭔가요, 보여 줘, 알려 줘, 보기, 이게, 그게, 이건, 그건, 이 수, 그 수, 수, 수가, 수는, 건, 게, 거, 상대, 상대가, 상대는, 상대의, 뭘, 내, 두면, 둔, 하면, 다음, 뒤, 후, 이후
# Inflected endings of the words of a move, each with ">" and the ending that the move has.
question_endings = 은>, 는>, 이>, 가>, 송이>송이, 목이>목이, 없이>없이, 면>기, 으면>기, 오는>오기, 하는>하기, 버리는>버리기, 놓는>놓기, 파는>팔기
