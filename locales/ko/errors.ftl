### The causes of errors. A message id is the reason that callers receive, with an optional "-variant".

## The text of a move

EMPTY_MOVE = 수를 입력하지 않았습니다
UNKNOWN_WORD = '{ $word }': 이 수에는 쓸 수 없는 말입니다. 예: '3', '요리 표고', '판매 곰보 2'
AMBIGUOUS = 다음 중 어느 것인가요? { $choices }

## The text of a card or of a list of cards

UNCLEAR_CARD = '{ $word }': 다음 중 어느 것인가요? { $cards }
UNKNOWN_CARD = '{ $word }': 그런 카드는 없습니다
UNKNOWN_CARD-night = '{ $word }': 바로 뒤에 버섯 이름을 써 주세요. 예: '밤 그물'
AMBIGUOUS_COUNT = '{ $word }': '{ $first }'인가요, '{ $second }'인가요? 쉼표를 넣어 주세요
COUNT_WITHOUT_CARD = '{ $word }': 어느 카드의 장수인지 알 수 없습니다. 예: '표고 2장, 팬 3장'
COUNT_OUT_OF_RANGE = '{ $word }': { grammar-card_as_topic } 1장부터 { $copies }장까지만 쓸 수 있습니다

## A move that the rules forbid

GAME_OVER = 이미 끝난 게임입니다
NO_SUCH_MOVE = 그런 수는 없습니다
NO_SUCH_SLOT = { $slot }번 자리는 없습니다. 숲에는 카드가 { $cards }장 있습니다
NOT_IN_FOREST = 숲에 { grammar-card_as_subject } 없습니다
SLOT_COST =
    { $side ->
        [me] { $slot }번 카드에는 막대기 { $cost }개가 필요한데 나에게는 { $sticks }개뿐입니다
       *[opponent] { $slot }번 카드에는 막대기 { $cost }개가 필요한데 상대에게는 { $sticks }개뿐입니다
    }
HAND_FULL = 핸드가 가득 찼습니다. 핸드 제한은 { $limit }장입니다
DECAY_EMPTY = 썩은 카드 더미가 비어 있습니다
DECAY_TOO_BIG =
    { $side ->
        [me] 썩은 카드 더미에는 { $needed }자리가 필요한데 내 핸드에는 { $room }자리뿐입니다
       *[opponent] 썩은 카드 더미에는 { $needed }자리가 필요한데 상대의 핸드에는 { $room }자리뿐입니다
    }
CARDS_MISSING =
    { $side ->
        [me] { $card } { $needed }장이 필요한데 나에게는 { $held }장뿐입니다
       *[opponent] { $card } { $needed }장이 필요한데 상대에게는 많아야 { $held }장뿐입니다
    }
TOO_MANY_HIDDEN = 모르는 카드 { $needed }장이 필요한데 상대의 모르는 낮 카드는 { $day }장, 밤 카드는 { $night }장뿐입니다
NOT_A_MUSHROOM = { grammar-card_as_topic } 버섯의 낮 카드가 아닙니다
NO_NIGHT_CARD = { $card }에는 밤 카드가 없습니다
DISH_TOO_SMALL = 요리하려면 같은 버섯이 3개 이상 필요한데 { $mushrooms }개뿐입니다
MIXED_DISH = 한 요리에는 한 종류의 버섯과 버터, 사과주만 들어갑니다
SALE_TOO_SMALL = 판매하려면 같은 버섯이 2개 이상 필요한데 { $mushrooms }개뿐입니다
TOO_MUCH_SEASONING = 그 양념에는 버섯 { $needed }개가 필요한데 { $mushrooms }개뿐입니다
NO_PAN = 테이블에 빈 팬이 없습니다
MUST_DISCARD = 핸드 제한을 { $cards }장 넘었습니다. 먼저 버려야 합니다
NO_DISCARD_OWED = 핸드 제한을 넘었을 때만 카드를 버릴 수 있습니다
CANNOT_PASS = 할 수 있는 행동이 없을 때만 패스할 수 있습니다
NOT_YOUR_TURN = 다른 플레이어가 먼저 카드를 버려야 합니다

## Cards turned up at a real table

REVEALED_COUNT = 새로 펼치는 카드는 { $given }장이 아니라 { $expected }장입니다
NIGHT_COUNT = 뽑는 밤 카드는 { $given }장이 아니라 { $expected }장입니다
NOT_IN_DECK = 덱에 { grammar-card_as_subject } 남아 있지 않습니다
TAKEN_CHANGED = 이 수는 원래 { grammar-before_as_object } 가져왔는데 이제는 { grammar-now_as_object } 가져오게 됩니다
TAKEN_CHANGED-nothing = 이 수는 원래 { grammar-before_as_object } 가져왔는데 이제는 아무 카드도 가져오지 않습니다

## A view or record that no game can reach

WRONG_PLACE = { grammar-card_as_topic } 거기에 있을 수 없습니다
TOO_MANY_COPIES = { grammar-card_as_topic } { $copies }장뿐인데 { $count }장이 나와 있습니다
PILE_TOO_LARGE = 최대 { $limit }장인데 { $count }장입니다
WRONG_COUNT = { $expected }장이어야 하는데 { $count }장입니다
SHORT_FOREST = 덱에 { $deck }장이 남았는데 숲에 { $count }장뿐입니다
OUT_OF_RANGE = 값 { $value }: { $low }에서 { $high } 사이여야 합니다
NIGHT_WITHOUT_MOON = 밤 카드가 { $nights }장 나왔는데 버려진 달은 { $moons }장뿐입니다
TOO_MANY_UNKNOWN = 모르는 카드가 { $count }장인데 나눠 줄 수 있는 카드는 { $limit }장뿐입니다
OVER_LIMIT = { $count }장은 핸드 제한 { $limit }장을 넘습니다
NOT_DISCARDING = 핸드 제한을 넘은 동안에만 2일 수 있습니다
WRONG_DECK_SIZE-missing = 덱이 { $given }장이라고 했지만 다른 카드로 계산하면 { $expected }장입니다. 카드 { $difference }장이 빠졌습니다. 버린 카드 더미와 상대 핸드를 확인해 주세요
WRONG_DECK_SIZE-extra = 덱이 { $given }장이라고 했지만 다른 카드로 계산하면 { $expected }장입니다. 카드를 { $difference }장 더 입력했거나 밤 카드 덱까지 센 것 같습니다
WRONG_DECK = 카드 { $expected }장이 하나씩 다 들어 있어야 합니다

## A real table that no game can reach

STARTING_PAN_MISSING =
    { $side ->
        [me] 내 앞에 빈 팬도 요리도 없습니다. 누구나 테이블에 팬 하나를 놓고 시작합니다
       *[opponent] 상대 앞에 빈 팬도 요리도 없습니다. 누구나 테이블에 팬 하나를 놓고 시작합니다
    }
DECK_TOO_LARGE = 다른 카드로 계산하면 덱이 { $count }장인데 카드를 나눈 직후에도 { $limit }장뿐입니다. 핸드나 버린 카드 더미에서 빠진 카드가 있습니다
DECAY_MISSING = 썩은 카드 더미가 비어 있습니다. 차례가 끝날 때마다 카드 한 장이 썩으므로 비어 있을 수 없습니다
TOO_FEW_TURNS = 이렇게 되려면 적어도 { $needed }차례가 필요한데 덱이 { $deck }장이면 많아야 { $limit }차례가 지났습니다. 버린 카드 더미나 핸드에서 빠진 카드가 있는 것 같습니다
STICKS_WITHOUT_SALE = 두 사람의 막대기는 { $sticks }개인데 버린 카드 더미의 버섯을 다 팔아도 { $limit }개입니다. 판매한 카드도 버린 카드 더미에 넣어 주세요
DEALT_CARDS_MISSING = 처음에 각자 { $dealt }장씩 받는데 핸드, 테이블, 버린 카드 더미에 있는 카드가 그보다 적습니다
DISCARDED_WITHOUT_DECAY = 버린 카드 더미에 바구니나 쓰지 않은 달이 { $count }장 있습니다. 이 카드는 썩은 카드 더미 { $size }장과 함께만 버려지므로, 밤 카드나 다른 버린 카드가 빠진 것입니다

## Misuse of the Python interface

ILLEGAL_ACTION = 행동 { $action }: 지금은 할 수 없습니다
NOTHING_TO_UNDO = 아직 둔 수가 없습니다
NO_DEAL = 시점에서 만든 게임에는 기록할 처음 카드 순서가 없습니다
WRONG_TYPE = { $expected } 자리에 { $given } 값이 왔습니다

## An invalid request

REQUIRED = 반드시 있어야 하는 항목입니다
ONLY_ONE = 둘 중 하나만 지정할 수 있습니다
UNKNOWN_VALUE = { $value }: 쓸 수 없는 값입니다
TEXT_TOO_LONG = { $limit }자를 넘습니다
TEXT_TOO_LONG-bytes = UTF-8로 { $limit }바이트를 넘습니다
UNKNOWN_VERSION = 형식 버전 { $version }: 이 서버는 버전 { $known }까지만 읽습니다
WRONG_LENGTH = 항목이 { $count }개인데, 없거나 { $expected }개여야 합니다
NOT_WITH = { $other } 항목과 함께 쓸 수 없습니다
ONLY_WITH = { $other } 항목과 함께만 쓸 수 있습니다

## The server's own errors

UNREADABLE = 올바른 { $message } 요청이 아닙니다
BAD_TOKEN = 게임 토큰이 손상되었거나 다른 키로 봉인되었습니다
GAME_NOT_OVER = 끝난 게임만 복기할 수 있습니다
SECRET_SEAT = 게임이 끝나기 전에는 봇의 자리를 볼 수 없습니다
TOO_LARGE = 요청이 { $limit }바이트를 넘습니다
BUSY = 서버가 붐빕니다. 잠시 후 다시 해 보세요
CLIENT_BUSY = 이 주소에서 동시에 요청한 탐색이 너무 많습니다(최대 { $limit }개). 잠시 후 다시 해 보세요
NO_TIME = 제시간에 믿을 만한 답을 찾을 수 없습니다. 다시 해 보거나 시간을 더 주세요
OVER_CAP = 이 서버의 시간 제한 안에서는 믿을 만한 답을 찾을 수 없습니다
STOPPING = 서버가 종료되는 중입니다
UNAUTHENTICATED = 올바른 인증 토큰이 필요합니다
CANCELLED = 요청이 취소되었습니다
FAULT = 서버에 오류가 났습니다. 원인은 서버 로그에 있습니다

## Names with a particle, which depends on whether the last syllable has a final consonant

grammar-before_as_object =
    { $before }{ MATCHES($before, "[\u11A8-\u11C2]$") ->
        [yes] 을
       *[no] 를
    }
grammar-card_as_subject =
    { $card }{ MATCHES($card, "[\u11A8-\u11C2]$") ->
        [yes] 이
       *[no] 가
    }
grammar-card_as_topic =
    { $card }{ MATCHES($card, "[\u11A8-\u11C2]$") ->
        [yes] 은
       *[no] 는
    }
grammar-now_as_object =
    { $now }{ MATCHES($now, "[\u11A8-\u11C2]$") ->
        [yes] 을
       *[no] 를
    }
