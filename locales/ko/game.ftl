### The service's texts: cards, levels, rules, moves, events, the coach's reasons and reviews.

## Cards

card-night = 밤 { $card }
# A card's $name as running text has it.
card-in_sentence = { $name }
card_description-mushroom = 요리하면 하나에 { $points }점, 판매하면 하나에 막대기 { $sticks }개입니다.
card_description-night = 핸드에서는 1장이지만, 요리하거나 판매할 때는 { $card } 2개로 칩니다.
card_description-butter = 버섯 4개 이상인 요리에 넣으면 3점을 더합니다.
card_description-cider = 버섯 5개 이상인 요리에 넣으면 5점을 더합니다.
card_description-pan = 요리할 때마다 테이블이나 핸드의 팬 하나를 씁니다.
card_description-basket = 테이블에 놓이며, 핸드 제한을 게임 끝까지 2장 늘립니다.
card_description-fly_agaric = 다음 내 차례가 끝날 때까지 핸드 제한을 4장 줄입니다.
card_description-moon = 버섯 2개로 치는 밤 카드 1장을 상대 몰래 뽑습니다.
card_note-basket = 제한+2
card_note-fly_agaric = 제한-4
card_note-moon = 밤 카드

## Levels

level-beginner = 입문
level-casual = 초급
level-skilled = 중급
level-expert = 고급
level-master = 달인
about_level-beginner = 첫 게임에 알맞습니다.
about_level-casual = 자주 실수합니다.
about_level-skilled = 가끔 실수합니다.
about_level-expert = 신중하지만 멀리 내다보지는 않습니다.
about_level-master = 최선을 다합니다.

## Terms

term-forest = 숲
term-feet = 발 앞
term-deep_forest = 깊은 숲
term-deck = 덱
term-decay = 썩은 카드 더미
term-discarded = 버린 카드 더미
term-hand = 핸드
term-hand_limit = 핸드 제한
term-sticks = 막대기
term-empty_pans = 빈 팬
term-baskets = 바구니
term-dishes = 요리
term-flavor = 맛 점수
term-points = 점수
term-night_card = 밤 카드
term-poisoned = 중독
term-seen = 보임
term-gone = 빠짐
term-possible = 안 나옴
term-GRADE_BEST = 최선
term-GRADE_GOOD = 좋은 수
term-GRADE_INACCURACY = 아쉬운 수
term-GRADE_MISTAKE = 실수
term-GRADE_BLUNDER = 큰 실수

## Lessons, in the order in which they are shown

lesson-goal = 목표
rule-goal = 같은 버섯을 모아 요리해서 점수를 얻습니다. 자기 차례에는 카드 가져오기, 요리, 판매, 팬 내려놓기 중 하나만 합니다.
lesson-take = 카드 가져오기
rule-take = 발 앞의 카드 2장은 무료입니다. 3~8번 카드에는 막대기 1~6개를 냅니다.
lesson-decay = 썩은 카드 더미
rule-decay = 차례가 끝날 때마다 1번 카드가 썩고 숲이 다시 채워집니다. 핸드에 다 들어간다면 더미를 통째로 가져올 수 있습니다. 더미는 4장까지이며, 다섯 번째 카드가 오면 있던 4장은 버립니다.
lesson-cook = 요리
rule-cook = 같은 버섯 3개 이상을 팬에 요리하면 버섯마다 맛 점수를 얻습니다. 버터(+3)에는 버섯 4개, 사과주(+5)에는 5개, 둘 다 넣으려면 9개가 필요합니다.
lesson-sell = 판매
rule-sell = 같은 버섯 2개 이상을 판매하면 막대기를 얻습니다. 막대기로 깊은 숲의 카드를 가져옵니다.
lesson-pan = 팬
rule-pan = 요리마다 테이블이나 핸드의 팬 하나를 씁니다. 팬을 테이블에 내려놓으면 한 차례를 쓰는 대신 핸드에 자리가 생깁니다.
lesson-hand = 핸드 제한
rule-hand = 핸드에는 8장까지 들 수 있습니다. 자리가 없으면 카드를 가져올 수 없고, 자리를 만들려고 카드를 버릴 수도 없습니다.
lesson-basket = 바구니
rule-basket = 바구니는 테이블에 놓이며 핸드 제한을 게임 끝까지 2장 늘립니다.
lesson-moon = 달과 밤 카드
rule-moon = 달을 가져오면 밤 카드 1장을 상대 몰래 뽑습니다. 밤 카드는 핸드에서 1장이지만 버섯 2개로 칩니다.
lesson-fly_agaric = 광대버섯
rule-fly_agaric = 광대버섯은 다음 내 차례가 끝날 때까지 핸드 제한을 4장 줄입니다. 넘치는 카드는 바로 버려야 하므로, 쓸모없는 카드를 정리할 때 쓰기도 합니다.
lesson-end = 게임 종료
rule-end = 숲이 비면 게임이 끝나고, 핸드에 남은 카드는 점수가 되지 않습니다. 점수가 높은 쪽이 이기며, 같으면 버섯을 더 많이 요리한 쪽이 이깁니다.

## Moves

move-portion = { $card } { $count }개
move-with_night = { $portion }(밤 카드 포함)
move-take = { $cards } 가져오기 ({ $slot }번)
move-take_paid = { $cards } 가져오기 ({ $slot }번, 막대기 { $sticks }개)
move-decay = 썩은 카드 더미 가져오기 ({ $cards })
move-pan = 팬 내려놓기
move-pass = 패스
move-sell = { $portion } 판매 (막대기 { $sticks }개)
move-cook = { $portion } 요리 ({ $points }점)
move-cook_from_hand = { $portion } 요리 ({ $points }점, 핸드의 팬)
move-discard = { $cards } 버리기

## The moves of an expected line

step-take = { grammar-subject } { grammar-card_as_object } { grammar-takes }.
step-take_paid = { grammar-subject } 막대기 { $count }개를 내고 { grammar-card_as_object } { grammar-takes }.
step-decay = { grammar-subject } 썩은 카드 더미를 { grammar-takes }.
step-pan = { grammar-subject } 팬을 내려놓습니다.
step-pass = { grammar-subject } 패스합니다.
step-sell = { grammar-subject } { $card } { $count }개를 팝니다.
step-cook = { grammar-subject } { $card } { $count }개를 요리해 { $points }점을 얻습니다.
step-discard = { grammar-subject } { grammar-card_as_object } 버립니다.

## Events. $actor is one of these subjects.

actor-you = 내가
actor-bot = 봇이
actor-opponent = 상대가
actor-named = { $name } 님이
player-default_name = 플레이어 { $number }
event-take = { $actor } { $slot }번 칸의 { grammar-cards_as_object } 가져왔습니다.
event-take_paid = { $actor } 막대기 { $sticks }개로 { $slot }번 칸의 { grammar-cards_as_object } 가져왔습니다.
event-decay = { $actor } 썩은 카드 더미를 가져왔습니다 ({ $cards }).
event-pan = { $actor } 팬을 내려놓았습니다.
event-pass = { $actor } 할 수 있는 행동이 없어 패스했습니다.
event-sell = { $actor } { $portion } 판매로 막대기 { $sticks }개를 얻었습니다.
event-cook = { $actor } { $portion } 요리로 { $points }점을 얻었습니다.
event-cook_from_hand = { $actor } { $portion } 요리로 { $points }점을 얻었습니다 (핸드의 팬).
event-discard = { $actor } { grammar-cards_as_object } 버렸습니다.
event-drew = { grammar-cards_as_object } 뽑았습니다.
event-cleared = 더미가 버려졌습니다.

## The deal

dealt-cards =
    { $side ->
        [me] 내가 { grammar-cards_as_object } 받았습니다.
       *[opponent] 상대가 { grammar-cards_as_object } 받았습니다.
    }
dealt-named = { $name } 님이 { grammar-cards_as_object } 받았습니다.
dealt-basket = 바구니는 바로 테이블에 놓입니다.
dealt-fly_agaric = 처음에 받은 광대버섯은 효과 없이 버립니다.
dealt-moon = 달은 밤 카드로 바꿉니다.

## Why a move is better

reason-ONLY_MOVE = 둘 수 있는 수가 이것뿐입니다.
reason-SOLVED_WIN = 끝까지 읽어 본 모든 경우에, 최선으로 두면 이깁니다.
reason-COMPLETES = { grammar-possessive } 손에 { $card } { $count }개가 모여 { $points }점짜리 요리가 됩니다.
reason-DENIES = { grammar-subject } 모으는 { grammar-card_as_object } 끊습니다. 이미 { $count }개를 들고 있습니다.
reason-LAST_CHANCE = 더미가 가득 차서, 지금 가져오지 않으면 버려집니다.
reason-PLANS_DISH = 곧 { $card } { $count }개로 { $points }점짜리 요리를 할 수 있습니다.
reason-AS_GOOD = 다음으로 좋은 수와 거의 차이가 없습니다.
reason-SEARCH_GAP = 카드 한 장으로 설명되지는 않지만, 수를 읽어 보면 이쪽이 낫습니다.
reason-SEARCH_GAP-risk = 평균 점수는 비슷하지만 이기는 경우가 더 많습니다.
reason-OPPONENT_TAKES = { grammar-dative } { grammar-card_as_object } { grammar-withholds }.
reason-OPPONENT_TAKES-held = 이미 { $count }개를 모은 { grammar-dative } { grammar-card_as_object } { grammar-withholds }.
reason-OPPONENT_TAKES-another = { grammar-dative } { grammar-card_as_object } 여러 장 { grammar-withholds }.
reason-OPPONENT_TAKES_PILE = { grammar-dative } { $count }장쯤 쌓인 더미를 { grammar-withholds }.
reason-OPPONENT_JAMS = { grammar-possessive } 핸드가 곧 가득 차서 카드를 { grammar-cannot_take }.
reason-OPPONENT_DISH = { grammar-possessive } { $card } 요리가 평균 { $count }점에서 { $points }점으로 줄어듭니다.
reason-OPPONENT_DISH-no_pan = { grammar-topic } 팬이 없어 { grammar-card_as_object } 요리하지 못합니다.
reason-OPPONENT_DISH-no_time = { grammar-subject } { grammar-card_as_object } 요리하기 전에 게임이 끝납니다.
reason-GETS_NOW = { grammar-mover }지금 챙기지 않으면 { grammar-card_as_object } { grammar-misses }.
reason-GETS_NOW-held = { grammar-card_as_subject } { $count }개가 됩니다. 지금 챙기지 않으면 { grammar-misses }.
reason-GETS_NOW-another = 한 차례에 { grammar-card_as_object } 여러 장 얻습니다.
reason-GETS_NOW-basket = 바구니가 있으면 더 큰 요리를 모을 수 있습니다. 지금 챙기지 않으면 { grammar-misses }.
reason-GETS_NOW-moon = 달은 한 장으로 버섯 2개 몫을 합니다. 지금 챙기지 않으면 { grammar-misses }.
reason-GETS_LATER = { grammar-mover }곧 { grammar-card_as_object } { grammar-gets }.
reason-GETS_LATER-held = { grammar-mover }{ $count }개를 모아 둔 { grammar-card_as_object } 곧 한 장 더 { grammar-gets }.
reason-GETS_LATER-another = { grammar-mover }{ grammar-card_as_object } 여러 장 { grammar-gets }.
reason-GETS_LATER-bought = { grammar-mover }곧 막대기로 깊은 숲의 { grammar-card_as_object } { grammar-gets }.
reason-BIGGER_DISH = { grammar-possessive } { $card } 요리가 평균 { $count }점에서 { $points }점으로 늘어납니다.
reason-BIGGER_DISH-no_pan = 이렇게 두지 않으면 { grammar-topic } 팬이 없어 { grammar-card_as_object } 요리하지 못합니다.
reason-BIGGER_DISH-no_time = 이렇게 두지 않으면 { grammar-subject } { grammar-card_as_object } 요리하기 전에 게임이 끝납니다.
reason-HAND_JAMS = { grammar-possessive } 핸드가 가득 차는 것을 { grammar-avoids }.
reason-LAST_TURN = { grammar-subject } 게임의 마지막 차례를 { grammar-gets }.
reason-FULLER_PILE = { grammar-mover }곧 { $count }장쯤 쌓인 더미를 { grammar-gets }.
reason-KEEPS = { grammar-card_as_object } 남겨 둡니다. 앞으로 { $count }개를 더 구할 수 있습니다.
reason-KEEPS-set = { grammar-possessive } { grammar-card_as_object } 요리할 수 있게 그대로 모아 둡니다.
reason-KEEPS-none = 다시 구할 수 없는 { grammar-card_as_object } 남겨 둡니다.
reason-SAVES_STICKS = { grammar-mover }깊은 숲의 카드를 살 막대기가 { $count }개 더 남습니다.
reason-SAVES_STICKS-none = { grammar-mover }막대기가 없으면 숲의 맨 앞 두 장밖에 고를 수 없습니다.
reason-AVOIDS_CLUTTER = { $count }개밖에 안 남아 요리할 수 없는 { grammar-card_as_object } 피합니다.
reason-AVOIDS_CLUTTER-none = 짝을 맞출 수 없는 마지막 { grammar-card_as_object } 피합니다.
reason-AVOIDS_POISON = 광대버섯을 피하므로 { grammar-subject } { $count }장을 버리지 않아도 됩니다.
reason-AVOIDS_POISON-harmless = 광대버섯을 피하므로 다음 차례에 { grammar-possessive } 핸드 제한이 줄지 않습니다.
reason-MORE_ROOM = { grammar-possessive } 핸드에 빈자리가 { $count }개 더 생깁니다.
reason-MORE_CARDS = 숲에서는 한 장뿐이지만, 더미에서는 한 차례에 { $count }장을 얻습니다.
reason-VALUABLE_CARD = 이 시점에 { $card } 한 장은 보통 { $points }점쯤 됩니다.
worth-reason = { $reason } 약 { $points }점 이득입니다.

## Why a move is worse than the best

drawback-AS_GOOD = 최선의 수와 거의 차이가 없습니다.
drawback-SEARCH_GAP = 카드 한 장으로 설명되지는 않지만, 수를 읽어 보면 더 나은 수가 있습니다.
drawback-SEARCH_GAP-risk = 평균 점수는 비슷하지만 이기는 경우가 더 적습니다.
drawback-OPPONENT_TAKES = { grammar-dative } { grammar-card_as_object } { grammar-concedes }.
drawback-OPPONENT_TAKES-held = 이미 { $count }개를 모은 { grammar-dative } { grammar-card_as_object } { grammar-concedes }.
drawback-OPPONENT_TAKES-another = { grammar-dative } { grammar-card_as_object } 여러 장 { grammar-concedes }.
drawback-OPPONENT_TAKES_PILE = { grammar-dative } { $count }장쯤 쌓인 더미를 { grammar-concedes }.
drawback-OPPONENT_JAMS = { grammar-topic } 핸드가 가득 차는 것을 { grammar-avoids }.
drawback-OPPONENT_DISH = { grammar-possessive } { $card } 요리가 평균 { $count }점에서 { $points }점으로 늘어납니다.
drawback-OPPONENT_DISH-no_pan = { grammar-subject } { grammar-card_as_object } 요리할 팬을 얻습니다.
drawback-OPPONENT_DISH-no_time = { grammar-subject } { grammar-card_as_object } 요리할 시간을 법니다.
drawback-MISSES = { grammar-mover }{ grammar-card_as_object } { grammar-misses }.
drawback-MISSES-held = { grammar-mover }{ grammar-card_as_object } { $count }개로 늘릴 기회를 { grammar-misses }.
drawback-MISSES-another = 한 차례에 { grammar-card_as_object } 여러 장 얻을 기회를 놓칩니다.
drawback-MISSES-basket = { grammar-mover }더 큰 요리를 모으게 해 줄 바구니를 { grammar-misses }.
drawback-MISSES-moon = { grammar-mover }버섯 2개 몫을 하는 달을 { grammar-misses }.
drawback-GETS_LATER = { grammar-mover }곧 얻을 수 있던 { grammar-card_as_object } { grammar-misses }.
drawback-GETS_LATER-held = { grammar-mover }{ $count }개를 모아 둔 { grammar-card_as_object } 한 장 더 얻을 기회를 { grammar-misses }.
drawback-GETS_LATER-another = { grammar-mover }더 얻을 수 있던 { $card } 한 장을 { grammar-misses }.
drawback-GETS_LATER-bought = 깊은 숲의 { grammar-card_as_object } 막대기로 살 기회를 { grammar-misses }.
drawback-BIGGER_DISH = { grammar-possessive } { $card } 요리가 평균 { $count }점에서 { $points }점으로 줄어듭니다.
drawback-BIGGER_DISH-no_pan = { grammar-topic } 팬이 없어 { grammar-card_as_object } 요리하지 못하게 됩니다.
drawback-BIGGER_DISH-no_time = { grammar-subject } { grammar-card_as_object } 요리하기 전에 게임이 끝납니다.
drawback-HAND_JAMS = { grammar-possessive } 핸드가 곧 가득 차서 카드를 { grammar-cannot_take }.
drawback-LAST_TURN = { grammar-mover }게임의 마지막 차례를 { grammar-misses }.
drawback-FULLER_PILE = { grammar-mover }{ $count }장쯤 쌓일 더미를 { grammar-misses }.
drawback-SPENDS = 앞으로 { $count }개를 더 구할 수 있는 { grammar-card_as_object } 포기하게 됩니다.
drawback-SPENDS-set = 요리하면 더 큰 점수가 될 { grammar-possessive } { $card } 묶음이 깨집니다.
drawback-SPENDS-none = 다시 구할 수 없는 { grammar-card_as_object } 포기하게 됩니다.
drawback-FEWER_STICKS = { grammar-mover }깊은 숲의 카드를 살 막대기가 { $count }개 적어집니다.
drawback-FEWER_STICKS-none = { grammar-mover }막대기가 하나도 없어 숲의 맨 앞 두 장밖에 고를 수 없습니다.
drawback-CLUTTERS = { grammar-card_as_topic } { $count }개밖에 안 남아 요리할 수 없습니다.
drawback-CLUTTERS-none = 마지막 남은 { $card } 한 장이라 요리할 수 없습니다.
drawback-POISON = 광대버섯 때문에 { grammar-subject } { $count }장을 버려야 합니다.
drawback-POISON-harmless = 광대버섯 때문에 다음 차례에 { grammar-possessive } 핸드 제한이 줄어듭니다.
drawback-LESS_ROOM = { grammar-possessive } 핸드에 빈자리가 { $count }개 적어집니다.
drawback-FEWER_CARDS = 한 차례에 { $count }장을 얻을 수 있는 더미를 지나칩니다.
drawback-PASSES_UP = 이 시점에 보통 { $points }점쯤 되는 { grammar-card_as_object } 지나칩니다.
worth-drawback = { $reason } 약 { $points }점 손해입니다.

## The opponent's likely replies

threats-dish = 상대는 이미 { $card } { $count }개, { $points }점짜리 요리를 들고 있습니다.
threats-none = 눈에 띄는 응수는 없습니다.
threats-after_move = 이 수({ $move })를 두면 상대는 이렇게 나올 가능성이 높습니다.
threats-after_discards = 내가 카드를 버리고 나면 상대는 이렇게 나올 가능성이 높습니다.
threats-after_pass = 내가 이번에 카드를 가져오지 않으면 상대는 이렇게 나올 가능성이 높습니다.
threat-TAKES = 상대가 { grammar-card_as_object } 가져갑니다({ PERCENT($chance) }).
threat-TAKES-held = { $card } { $count }개를 든 상대가 한 장 더 가져갑니다({ PERCENT($chance) }).
threat-TAKES_PILE = 상대가 썩은 카드 더미를 가져갑니다({ PERCENT($chance) }).
threat-COOKS = 상대가 { grammar-card_as_object } 요리해 약 { $points }점을 얻습니다({ PERCENT($chance) }).
threat-SELLS = 상대가 { grammar-card_as_object } 팔아 막대기를 얻습니다({ PERCENT($chance) }).

## A graded move

decision-forced = 둘 수 있는 수가 이것뿐이었습니다.
decision-best = 최선의 수입니다. 내 승률은 { PERCENT($chance) }입니다.
decision-as_good = 최선의 수와 다름없습니다. 내 승률은 { PERCENT($chance) }입니다.
decision-points = { $grade }: 승패에는 거의 영향이 없지만, { grammar-mover }{ DECIMAL($points, digits: 1) }점 손해입니다.
decision-chance = { $grade }: 내 승률이 { PERCENT($best_chance) }에서 { PERCENT($chance) }까지 떨어집니다.
decision-opponent_chance = { $grade }: 덕분에 내 승률이 { PERCENT($best_chance) }에서 { PERCENT($chance) }까지 올랐습니다.
decision-opponent_chance_and_points = { decision-opponent_chance } 상대는 { DECIMAL($points, digits: 1) }점 손해입니다.
decision-chance_and_points = { decision-chance } { DECIMAL($points, digits: 1) }점 손해입니다.

## Reviews

review-loss = 한 수에 평균 { DECIMAL($points, digits: 2) }점을 놓쳤습니다.
review-level = { $level } 난이도와 비슷한 실력입니다.
review-result-ahead = { $points }점 앞선 채 끝났습니다.
review-result-behind = { $points }점 뒤진 채 끝났습니다.
review-result-level = 동점으로 끝났습니다.
review-estimate-ahead = 끝까지 두었다면 { $points }점쯤 앞섰을 것입니다.
review-estimate-behind = 끝까지 두었다면 { $points }점쯤 뒤졌을 것입니다.
review-estimate-level = 끝까지 두었다면 점수가 비슷했을 것입니다.
review-play-main = 승부를 가른 것은 수 선택입니다. { grammar-subject } 더 잘 두어 약 { $points }점을 벌었습니다.
review-play-other = 수 선택에서는 { grammar-subject } 약 { $points }점을 벌었습니다.
review-cards-main = 승부를 가른 것은 카드 운입니다. { grammar-possessive } 쪽이 약 { $points }점 유리했습니다.
review-cards-other = 카드 운은 { grammar-possessive } 쪽이 약 { $points }점 유리했습니다.
review-unknown_discards = 버린 카드 더미를 입력하지 않아 평가가 덜 정확합니다.
review-resigned =
    { $side ->
        [me] 내가 기권했습니다.
       *[opponent] 상대가 기권했습니다.
    }
review-forfeited =
    { $side ->
        [me] 내가 몰수패했습니다.
       *[opponent] 상대가 몰수패했습니다.
    }
review-replay = 다시 둔 게임이므로, 다른 게임에서 가져온 처음 { $count }수는 평가에 넣지 않았습니다.

## Names with a particle, which depends on whether the last syllable has a final consonant

grammar-card_as_object =
    { $card }{ MATCHES($card, "[\u11A8-\u11C2]$") ->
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
grammar-cards_as_object =
    { $cards }{ MATCHES($cards, "[\u11A8-\u11C2]$") ->
        [yes] 을
       *[no] 를
    }

## Words that agree with $side or $certainty

grammar-subject =
    { $side ->
        [me] 내가
       *[opponent] 상대가
    }
grammar-topic =
    { $side ->
        [me] 나는
       *[opponent] 상대는
    }
grammar-possessive =
    { $side ->
        [me] 내
       *[opponent] 상대
    }
grammar-takes =
    { $side ->
        [me] 가져옵니다
       *[opponent] 가져갑니다
    }
grammar-gets =
    { $certainty ->
        [likely] 얻을 가능성이 높습니다
       *[sure] 얻게 됩니다
    }
grammar-cannot_take =
    { $certainty ->
        [likely] 얻기 어려워집니다
       *[sure] 얻지 못하게 됩니다
    }
grammar-misses =
    { $certainty ->
        [likely] 놓치기 쉽습니다
       *[sure] 놓칩니다
    }
grammar-avoids =
    { $certainty ->
        [likely] 피하기 쉬워집니다
       *[sure] 피하게 됩니다
    }
grammar-dative =
    { $side ->
        [me] 나에게
       *[opponent] 상대에게
    }
# The subject of a sentence about the mover, which is omitted for the reader.
grammar-mover =
    { $side ->
        [me] {""}
       *[opponent] {"상대는 "}
    }
grammar-concedes =
    { $certainty ->
        [likely] 내주기 쉽습니다
       *[sure] 내주게 됩니다
    }
grammar-withholds =
    { $certainty ->
        [likely] 내줄 위험이 줄어듭니다
       *[sure] 내주지 않습니다
    }
