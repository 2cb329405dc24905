### The strategy course. See en/course.ftl.

## Moons

moons-title = 달부터 챙기세요
moons-paragraph_1 = 달을 가져오면 밤 카드를 받습니다. 밤 카드는 핸드를 한 칸만 차지하면서 버섯 2개 몫을 하고, 상대는 무엇인지 모릅니다.
moons-paragraph_2 = 중반에 달 한 장은 최종 점수 차로 약 { DECIMAL($moon) }점의 가치가 있습니다. 꾀꼬리버섯은 약 { DECIMAL($chanterelle) }점입니다. 평균적으로 달보다 좋은 카드는 없습니다.
moons-paragraph_3 = 공짜 달은 웬만하면 가져오세요. 막대기 몇 개를 내도 아깝지 않습니다. 달을 받을 자리도 한 칸 남겨 두세요.
moon_or_pile-prompt = 게임이 막 시작됐습니다. 더미의 두 장과 숲의 한 장 중 어느 쪽이 좋을까요?
moon_or_pile-explanation = 달을 가져오세요. 밤 카드 한 장이 더미의 값싼 버섯 두 장보다 낫습니다. 달을 남겨 두면 상대가 공짜로 가져갑니다.
moon_or_fourth_bolete-prompt = 밤 카드까지 쳐서 거친껄껄이그물버섯이 3개 있습니다. 발 앞에 네 번째가 보입니다.
moon_or_fourth_bolete-explanation = 2번 칸의 달을 가져오세요. 네 번째 버섯은 요리에 3점을 보탤 뿐입니다. 그 버섯은 더미로 가지만, 상대는 핸드가 꽉 차서 당장은 가져가지 못합니다.
deep_moon-prompt = 막대기가 9개라 숲의 어느 카드든 가져올 수 있습니다.
deep_moon-explanation = 막대기 5개를 내고 달을 가져오세요. 막대기는 넉넉합니다. 잎새버섯을 고르면 달이 5번 칸으로 내려와 상대가 막대기 3개로 사 갈 수 있습니다.

## Baskets

baskets-title = 바구니는 초반에
baskets-paragraph_1 = 바구니는 점수가 되지 않지만, 게임이 끝날 때까지 카드를 2장 더 들게 해 줍니다. 여러 종류를 함께 모으기도, 큰 더미를 가져오기도 쉬워집니다.
baskets-paragraph_2 = 바구니의 가치는 초반에 약 { DECIMAL($early_basket) }점, 중반에 약 { DECIMAL($middle_basket) }점입니다. 막판에는 { DECIMAL($late_basket, digits: 1) }점밖에 안 됩니다.
baskets-paragraph_3 = 초반에는 웬만한 버섯보다 바구니가 먼저입니다. 후반에는 당장 자리가 필요할 때만 가져오세요.
basket_or_fourth_hen-prompt = 밤 카드까지 쳐서 잎새버섯이 3개 있습니다. 더미에 네 번째가 놓여 있습니다.
basket_or_fourth_hen-explanation = 바구니를 가져오세요. 덱이 49장이나 남아서 오래 써먹을 수 있습니다. 더미를 가져오면 바구니가 새 더미로 가서 상대가 공짜로 챙깁니다.
second_basket-prompt = 막대기가 6개 있고 핸드도 넉넉합니다. 탐나는 카드가 여럿입니다.
second_basket-explanation = 막대기 1개를 내고 바구니를 가져오세요. 아직 초반이라 두 번째 바구니도 제값을 합니다. 꾀꼬리버섯을 사면 바구니가 상대 발 앞으로 내려갑니다.
basket_with_full_hand-prompt = 핸드가 꽉 찼고, 막대기는 4개 있습니다.
basket_with_full_hand-explanation = 막대기 2개를 내고 바구니를 가져오세요. 바구니는 핸드가 꽉 차 있어도 가져올 수 있습니다. 버섯을 그대로 든 채 두 칸이 생깁니다. 판매나 요리를 하면 상대가 막대기 1개로 사 갈 수 있습니다.

## Sets

sets-title = 모으던 버섯을 모으세요
sets-paragraph_1 = 버섯은 3개 이상 모아 요리해야 점수가 됩니다. 요리 완성에 가까워질수록 한 장의 가치가 커집니다.
sets-paragraph_2 = 잎새버섯은 첫 장이 약 { DECIMAL($first_hen, digits: 1) }점, 세 번째 장이 약 { DECIMAL($third_hen, digits: 1) }점입니다. 곰보버섯은 첫 장이 약 { DECIMAL($first_morel, digits: 1) }점, 두 번째 장이 약 { DECIMAL($second_morel, digits: 1) }점입니다.
sets-paragraph_3 = 맛 점수가 3점 이상인 버섯 몇 종류에 집중하세요. 새 종류를 모으기 전에는 몇 장이 남았는지부터 세어 보세요.
third_hen-prompt = 막대기가 없습니다. 발 앞의 카드와 더미 중에서 골라 보세요.
third_hen-explanation = 잎새버섯을 가져오세요. 세 번째 장이라 9점짜리 요리가 갖춰집니다. 다른 카드는 처음부터 새로 모아야 합니다.
third_chanterelle-prompt = 버섯을 다섯 종류 들고 있습니다. 어느 것을 더 모을까요?
third_chanterelle-explanation = 막대기 1개를 내고 꾀꼬리버섯을 가져오세요. 세 번째 장이라 12점짜리 요리가 됩니다. 뽕나무버섯은 공짜지만 3개를 모아도 3점입니다.
second_morel-prompt = 먹물버섯은 지금 요리할 수 있습니다. 막대기는 6개, 핸드의 빈자리는 두 칸입니다.
second_morel-explanation = 막대기 3개를 내고 가까운 곰보버섯을 가져오세요. 마지막 한 장은 6번 칸으로 오는데, 상대는 막대기가 모자랍니다. 다음 차례에 그것까지 사면 18점짜리 요리가 됩니다.

## Selling

selling-title = 싼 버섯은 팔고 비싼 버섯은 요리하세요
selling-paragraph_1 = 막대기가 없으면 숲에서 두 장밖에 고르지 못합니다. 일찌감치 한 번 팔아 두어야 달이나 바구니가 나왔을 때 살 수 있습니다.
selling-paragraph_2 = 목이버섯은 판매용입니다. 막대기가 없을 때는 요리하는 것보다 파는 쪽이 약 { DECIMAL($tree_ear_sale_gain) }점 이득입니다. 반대로 요리할 수 있는 꾀꼬리버섯을 팔면 약 { DECIMAL($chanterelle_sale_loss) }점 손해입니다.
selling-paragraph_3 = 판매에도 한 차례가 듭니다. 어느 칸이든 살 만큼 막대기가 있다면 더 모아도 별 도움이 안 됩니다.
two_tree_ears-prompt = 아직 둘 다 막대기가 없습니다. 숲 안쪽을 살펴보세요.
two_tree_ears-explanation = 목이버섯 2개를 팔아 막대기 4개를 받으세요. 상대는 달에 손이 닿지 않으니 다음 차례에 내가 살 수 있습니다. 목이버섯은 3개를 요리해 봐야 3점입니다.
night_porcini-prompt = 달이 두 장 다가오는데 막대기가 없습니다.
night_porcini-explanation = 밤 그물버섯을 파세요. 밤 카드는 버섯 2개로 치므로 한 장만 팔아도 막대기 6개를 받습니다. 다음 차례에 달을 사기에 충분합니다.
enough_sticks-prompt = 핸드가 꽉 찼는데 달이 두 장 다가옵니다. 자리를 어떻게 만들까요?
enough_sticks-explanation = 먹물버섯 4개를 요리해 8점을 얻으세요. 팔아도 자리는 나지만 막대기는 이미 10개나 있습니다. 4개를 더 받아도 쓸 데가 별로 없습니다.

## Sticks

sticks-title = 막대기 값을 따지세요
sticks-paragraph_1 = 막대기는 점수가 아니지만 점수가 될 카드를 사 옵니다. 막대기 하나의 가치는 초반에 약 { DECIMAL($early_stick, digits: 1) }점, 중반에 { DECIMAL($middle_stick, digits: 1) }점, 막판에 { DECIMAL($late_stick, digits: 1) }점입니다.
sticks-paragraph_2 = 카드를 비교할 때는 막대기 값부터 빼세요. 막대기 4개짜리 카드라면 공짜 카드보다 훨씬 좋아야 합니다.
sticks-paragraph_3 = 막대기는 달, 초반의 바구니, 큰 요리를 완성하는 카드에 쓰세요. 남은 것은 막판에 아낌없이 쓰면 됩니다.
same_card_free-prompt = 뽕나무버섯이 하나만 더 있으면 요리에 사과주를 넣을 수 있습니다.
same_card_free-explanation = 2번 칸의 뽕나무버섯을 가져오세요. 필요한 다섯 번째 버섯이 공짜입니다. 5번 칸의 것은 똑같은 카드인데 막대기가 3개 듭니다.
equal_pairs-prompt = 막대기가 5개 있고, 핸드의 버섯과 짝이 맞는 카드가 여럿 보입니다.
equal_pairs-explanation = 2번 칸의 잎새버섯을 가져오세요. 잎새버섯이든 거친껄껄이그물버섯이든 3점짜리 버섯 한 쌍이 되는 것은 같습니다. 한쪽은 공짜고, 다른 쪽은 막대기 5개 중 3개가 듭니다.
morel_or_moon-prompt = 막대기가 9개라 달을 살 수 있습니다. 더 좋은 수가 있을까요?
morel_or_moon-explanation = 곰보버섯을 가져오세요. 이미 한 장이 있어서 두 번째 곰보버섯은 달 못지않습니다. 게다가 곰보버섯은 공짜고, 달은 막대기가 2개 듭니다.

## The decay pile

decay-title = 썩은 카드 더미를 살피세요
decay-paragraph_1 = 더미는 막대기 없이 한 차례에 최대 4장을 줍니다. 그저 그런 카드 여러 장이 좋은 카드 한 장보다 나을 때가 많습니다.
decay-paragraph_2 = 봇은 한 게임에 더미를 약 { DECIMAL($pile_takes) }번 가져옵니다. 차례마다 더미를 확인하세요. 핸드와 짝이 맞는 카드, 둘씩 묶어 팔 수 있는 카드를 세어 보면 됩니다.
decay-paragraph_3 = 4장이 찬 더미는 내 차례가 끝나면 버려집니다. 가져올 기회는 그때가 마지막입니다.
three_cards-prompt = 빈자리가 여섯 칸, 막대기가 2개입니다. 어디서 가장 많이 얻을 수 있을까요?
three_cards-explanation = 더미를 가져오세요. 한 차례에 거친껄껄이그물버섯 한 쌍과 두 번째 표고버섯이 들어옵니다. 숲에서 살 수 있는 카드 중에는 이만한 것이 없습니다.
pair_to_sell-prompt = 아직 막대기가 없고, 발 앞에 그물버섯이 있습니다.
pair_to_sell-explanation = 더미를 가져오세요. 목이버섯 2개를 팔면 막대기 4개가 됩니다. 그물버섯은 한 장만으로는 팔 수도 요리할 수도 없습니다.
full_pile-prompt = 핸드에 7장이 더 들어가고, 곰보버섯을 살 막대기도 있습니다.
full_pile-explanation = 더미를 가져오세요. 뽕나무버섯이 3개, 먹물버섯도 밤 카드까지 쳐서 3개가 됩니다. 더미가 꽉 차서 이번 차례가 지나면 사라집니다. 곰보버섯은 핸드에 짝이 없습니다.

## Room in the hand

hand_room-title = 핸드에 자리를 남기세요
hand_room-paragraph_1 = 카드는 마음대로 버릴 수 없습니다. 쓸모없는 카드는 자리만 차지하고, 핸드가 꽉 차면 좋은 카드가 나와도 구경만 해야 합니다.
hand_room-paragraph_2 = 초반에 빈자리 한 칸의 가치는 약 { DECIMAL($early_hand_slot, digits: 1) }점입니다. 남는 팬이나 넣을 데 없는 사과주보다 낫습니다. 중반에 광대버섯을 가져오면 약 { DECIMAL($fly_agaric_loss, digits: 1) }점 손해입니다.
hand_room-paragraph_3 = 핸드가 차기 전에, 가져올 것이 마땅치 않은 차례에 판매나 요리를 하거나 팬을 내려놓으세요. 잡동사니뿐인 더미는 그냥 두세요.
poisoned_pile-prompt = 가져올 만한 카드가 없습니다. 손해가 가장 적은 수를 찾아보세요.
poisoned_pile-explanation = 팬을 가져오세요. 나머지 두 수는 광대버섯 때문에 핸드 제한이 4장으로 줄어듭니다. 더미를 가져오면 한 장을 버려야 하고, 다음 차례에도 자리가 없습니다.
last_slot-prompt = 빈자리는 한 칸뿐이고 막대기는 없습니다.
last_slot-explanation = 목이버섯 2개를 파세요. 두 칸이 비고 막대기도 4개 생겨서 다음 차례에 고를 수 있는 카드가 많아집니다. 뽕나무버섯을 가져오면 막대기도 없이 핸드만 꽉 찹니다.
cook_for_room-prompt = 빈자리는 한 칸이고, 8번 칸에 달이 막 나왔습니다.
cook_for_room-explanation = 꾀꼬리버섯 3개를 요리해 12점을 얻으세요. 달이 가까워지기 전에 세 칸을 비울 수 있습니다. 사과주를 또 가져오면 핸드가 꽉 차는데, 사과주를 넣을 만큼 큰 요리도 없습니다.

## Waiting

waiting-title = 요리는 서두르지 마세요
waiting-paragraph_1 = 핸드의 카드는 빼앗기지 않지만 숲의 카드는 지나가 버립니다. 요리하는 차례에는 아무것도 가져오지 못합니다.
waiting-paragraph_2 = 빈자리가 세 칸이고 같은 버섯이 더 보인다면, 바로 요리하는 것보다 기다리는 쪽이 약 { DECIMAL($waiting_gain, digits: 1) }점 이득입니다.
waiting-paragraph_3 = 요리는 핸드가 꽉 찼을 때, 가져올 카드가 없을 때, 게임이 끝나 갈 때 하세요.
moon_first-prompt = 먹물버섯 3개와 팬이 있습니다. 막대기는 6개, 빈자리는 세 칸입니다.
moon_first-explanation = 막대기 2개를 내고 달을 가져오세요. 먹물버섯은 나중에 요리해도 6점입니다. 지금 요리하면 상대가 막대기 1개로 달을 사 갈 수 있습니다.
basket_first-prompt = 잎새버섯 3개를 요리하면 9점입니다. 빈자리는 세 칸입니다.
basket_first-explanation = 바구니를 가져오세요. 잎새버섯은 핸드에 두면 안전하고, 더 모을 자리도 있습니다. 지금 요리하면 바구니를 상대가 공짜로 가져갑니다.
second_dish-prompt = 그물버섯은 바로 요리할 수 있고, 빈자리는 한 칸입니다.
second_dish-explanation = 1번 칸의 잎새버섯을 가져오세요. 밤 카드와 합치면 9점짜리 요리가 하나 더 생깁니다. 핸드는 꽉 차지만 다음 차례에 어느 쪽이든 요리하면 됩니다. 지금 요리하면 잎새버섯이 더미로 가서 상대가 가져갈 수 있습니다.

## The opponent

opponent-title = 상대에게 넘어갈 카드를 보세요
opponent-paragraph_1 = 1~3번 칸의 카드를 가져오면 4번 칸의 카드가 상대 발 앞으로 내려갑니다. 숲에서 아무것도 가져오지 않으면 그 카드는 3번 칸에 멈춰 막대기가 하나 듭니다.
opponent-paragraph_2 = 상대에게 막대기가 없다면 이 한 칸 차이로 카드의 주인이 바뀝니다. 이때 달을 발 앞으로 밀어 주면 약 { DECIMAL($moon_slide, digits: 1) }점 손해입니다. 상대에게 막대기가 있다면 손해는 { DECIMAL($moon_slide_with_sticks, digits: 1) }점에 그칩니다.
opponent-paragraph_3 = 상대가 가져간 카드도 기억해 두세요. 상대의 요리를 완성해 줄 카드는 견제만을 위해서라도 끊어 올 만합니다.
moon_in_slot_4-prompt = 첫 차례이고 둘 다 막대기가 없습니다. 달은 누구 차지가 될까요?
moon_in_slot_4-explanation = 팬을 내려놓으세요. 달이 3번 칸에 멈춰 상대는 사지 못하고, 다음 차례에 내 발 앞으로 옵니다. 발 앞의 카드를 가져오면 달을 상대에게 넘겨주게 됩니다.
basket_in_slot_4-prompt = 둘 다 막대기가 없습니다. 내 차례가 끝난 뒤 카드가 어디에 놓일지 생각해 보세요.
basket_in_slot_4-explanation = 더미를 가져오세요. 숲이 한 칸만 움직여서 바구니가 상대 손이 닿지 않는 3번 칸에 멈춥니다. 팬이나 사과주를 가져오면 바구니가 상대 발 앞으로 내려갑니다.
their_chanterelles-prompt = 고르기 전에 상대가 들고 있는 카드부터 확인해 보세요.
their_chanterelles-explanation = 2번 칸의 꾀꼬리버섯을 끊어 오세요. 상대가 이미 2개를 들고 있어서, 이것까지 가져가면 12점짜리 요리가 됩니다. 다른 꾀꼬리버섯은 3번 칸에 멈추는데 상대는 막대기가 없습니다.

## The ending

ending-title = 남은 차례를 세어 보세요
ending-paragraph_1 = 숲이 비면 게임이 끝나고, 핸드에 남은 카드는 점수가 되지 않습니다.
ending-paragraph_2 = 숲의 카드는 한 차례에 1장씩, 숲에서 가져온 차례에는 2장씩 줄어듭니다. 8장이 남았다면 내 차례는 두 번에서 네 번이고, 상대가 끝을 앞당길 수도 있습니다.
ending-paragraph_3 = 요리 하나에 차례 한 번과 팬 하나가 필요합니다. 카드를 더 가져오기 전에 둘 다 충분한지 확인하세요.
last_turn-prompt = 카드는 3장 남았고 11점 뒤지고 있습니다. 발 앞에 다섯 번째 잎새버섯이 있습니다.
last_turn-explanation = 잎새버섯 4개를 지금 요리하세요. 12점을 얻어 1점 차로 앞섭니다. 다섯 번째를 가져오면 카드가 한 장만 남아 상대 차례에 게임이 끝납니다.
pan_first-prompt = 카드는 5장 남았습니다. 잎새버섯 5개와 사과주를 들고 있고, 더미에 여섯 번째 잎새버섯이 있습니다.
pan_first-explanation = 팬을 가져오세요. 지금은 팬이 없고, 확실히 남은 차례는 한 번뿐입니다. 그 차례에 사과주를 넣어 요리하면 20점입니다. 여섯 번째 버섯부터 가져오면 요리하기 전에 게임이 끝날 수 있습니다.
small_dish_wins-prompt = 카드는 5장 남았고 2점 뒤지고 있습니다. 달을 살 막대기는 있습니다.
small_dish_wins-explanation = 팬을 가져오세요. 다음 차례에 뽕나무버섯 3개를 요리하면 3점을 얻어 역전합니다. 달은 너무 늦었습니다. 달을 가져오고 나면 팬을 구해 요리할 차례가 모자랍니다.
