### Card names, and the words of typed cards and moves. No message here takes parameters.
### "typed" and "alias" list spellings, separated by ", ". The first spelling is the one shown.

## Card names

card-honey_fungus = 뽕나무버섯
card-tree_ear = 목이버섯
card-lawyers_wig = 먹물버섯
card-shiitake = 표고버섯
card-hen_of_the_woods = 잎새버섯
card-birch_bolete = 거친껄껄이그물버섯
card-porcini = 그물버섯
card-chanterelle = 꾀꼬리버섯
card-morel = 곰보버섯
card-butter = 버터
card-cider = 사과주
card-pan = 팬
card-basket = 바구니
card-fly_agaric = 광대버섯
card-moon = 달

## Typed words

typed-take = 가져오기, 채집, 줍기
typed-decay = 더미, 썩은, 썩은 더미, 썩은 카드 더미
typed-cook = 요리, 요리하기
typed-sell = 판매, 팔기, 판매하기
typed-pan = 팬, 팬 놓기, 팬 내려놓기
typed-discard = 버리기
typed-pass = 패스, 넘기기
typed-night = 밤, 밤 카드
typed-plain = 양념없이
typed-hand = 손, 핸드
typed-table = 테이블
typed-filler = 카드, 을, 를, 버섯
typed-conjunction = 그리고, 랑, 이랑, 하고, 와, 과, 및
typed-counter = 장, 개, 송이
typed-partitive = 의
typed-slot = 번, 칸
# In ascending order from 1. A slash separates the forms of one numeral.
typed-numerals = 한/하나, 두/둘, 세/셋/석, 네/넷/넉, 다섯, 여섯, 일곱, 여덟, 아홉, 열
# An ending that is left out of the short form of a card's name.
typed-name_suffix = 버섯

## Other names that are accepted for cards

alias-honey_fungus = 뽕버섯
alias-birch_bolete = 껄껄이그물버섯
alias-cider = 시드르
alias-pan = 프라이팬, 후라이팬
alias-fly_agaric = 독버섯
