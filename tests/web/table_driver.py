"""Enters a recorded game into the page's table tracker, from the view of seat 0."""

_CARDS_SHOWN_WHEN_DEALT = "CARD_BASKET", "CARD_FLY_AGARIC", "CARD_MOON"
_MENU_MOVE_TYPES = "cook", "sell", "discard"
_STEPPER_FIELDS = "unknownDay", "unknownNight", "sticks", "emptyPans", "baskets"


def _list_dish_cards(dish):
    """Return the cards of the JSON `dish`, without its pan."""
    night_card = dish["mushroom"].replace("CARD_", "CARD_NIGHT_")
    cards = {"day": dish["mushroom"], "night": night_card, "butter": "CARD_BUTTER", "cider": "CARD_CIDER"}
    return [card for name, card in cards.items() for _ in range(dish.get(name, 0))]


class TableDriver:
    """Enters `record` through `app`, and counts the taps in `tap_count`."""

    def __init__(self, app, web_server, record):
        self.app, self._web_server, self._record = app, web_server, record
        self.positions = web_server.call("ReplayGame", record=record, seat=0)["positions"]
        self._card_names = {card["card"]: card["name"] for card in web_server.call("GetInfo")["cards"]}
        self.tap_count = self._skipped_move_count = 0

    def _tap(self, target):
        self.tap_count += 1
        self.app.tap(target)

    def pick_cards(self, *cards):
        """Tap each of `cards`, given as proto enum names, in the card picker."""
        for card in cards:
            self._tap(self.app.locate(f'.picker button[title="{self._card_names[card]}"]'))

    def open_new_table(self):
        self._tap(self.app.locate(".column + .column .menu-card").first)

    def enter_set_up(self):
        """Open a new table, enter the record's deal, and start tracking."""
        deck = self._record["deck"]
        forest, my_cards, opponent_cards = deck[:8], deck[8:11], deck[11:14]
        self.open_new_table()
        self.pick_cards(*forest, *my_cards, *self._record["nightDeck"][: my_cards.count("CARD_MOON")])
        self.pick_cards(*(card for card in opponent_cards if card in _CARDS_SHOWN_WHEN_DEALT))
        self._start_tracking()

    def _start_tracking(self):
        self._tap(self.app.locate(".bottom-bar .primary"))
        self.app.wait_until_idle()

    def _fill_field(self, field, cards):
        """Select the card field `field`, unless it is active, and pick `cards`."""
        if cards and "active" not in field.get_attribute("class"):
            self._tap(field.locator("button").last)
        self.pick_cards(*cards)

    def join_table(self, move_count):
        """Open a new table, and enter the position after `move_count` moves without its discard pile."""
        app, position = self.app, self.positions[move_count]
        view, panels = position["view"], app.locate(".form section")
        self.open_new_table()
        self._tap(app.locate(".choice input").nth(1))
        if position["next"] == "SIDE_OPPONENT":
            self._tap(app.locate(".choice input").nth(3))
        for index, pile in enumerate(("forest", "decay")):
            self._fill_field(panels.first.locator(".card-field").nth(index), view[pile])
        app.locate("input[type=number]").fill(str(view["deckSize"]))
        self.tap_count += 1 + len(str(view["deckSize"]))
        for panel, player, steppers in (
            (panels.nth(1), view["me"], _STEPPER_FIELDS[2:]),
            (panels.nth(2), view["opponent"], _STEPPER_FIELDS),
        ):
            dishes = map(_list_dish_cards, player.get("dishes", ()))
            for index, cards in enumerate((player.get("hand"), *dishes)):
                self._fill_field(panel.locator(".card-field").nth(index), cards or ())
            for index, name in enumerate(steppers):
                for _ in range(player.get(name, 0)):
                    self._tap(panel.locator(".stepper").nth(index).locator("button").last)
            if player.get("poisonTurns"):
                self._tap(panel.get_by_role("checkbox"))
        self._start_tracking()
        self._skipped_move_count = move_count

    def _select_from_menu(self, move_number, move_type, card):
        """Select move `move_number` by its chip or else through the menu of `card`."""
        app, event = self.app, self.positions[move_number]["event"]
        move_list = self._web_server.call(
            "ListMoves", view=self.positions[move_number - 1]["view"], side=event["side"]
        )
        description = next(
            note["description"] for note in move_list["moveNotes"] if note["text"] == event["text"]
        )
        if app.get_button(description).count():
            return self._tap(description)
        if event["side"] == "SIDE_ME":
            self._tap(app.locate(f'.mine .stack[title="{self._card_names[card]}"]'))
        else:
            self._tap(app.locate(f".chip.{move_type}"))
            if app.locate("dialog .picker").count():
                self.pick_cards(card if move_type == "discard" else card.replace("NIGHT_", ""))
        if app.locate(".variant").count():
            self._tap(description)

    def select_move(self, move_number):
        """Select move `move_number`, from 1, without entering the cards that it drew."""
        event = self.positions[move_number]["event"]
        [(move_type, move_fields)] = event["move"].items()
        if move_type in _MENU_MOVE_TYPES:
            self._select_from_menu(move_number, move_type, event["effect"]["spent"][0])
        elif move_type.startswith("take"):
            self._tap(self.app.get_slot(move_fields.get("slot", 0)))
        else:
            self._tap(self.app.locate(f".chip.{move_type}"))

    def enter_move(self, move_number):
        """Enter move `move_number`, from 1, with the cards that it drew, and wait until it is applied."""
        event = self.positions[move_number]["event"]
        self.select_move(move_number)
        self.pick_cards(*event.get("nightCards", ()), *event.get("revealed", ()))
        self.app.wait_for_move(move_number - self._skipped_move_count)
