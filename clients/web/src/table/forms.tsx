// The two set-up forms of a table: for its deal, and for a position in the middle of a game.
import { create } from "@bufbuild/protobuf";
import type { ComponentChildren } from "preact";
import {
  Card,
  type JoinTableRequest,
  JoinTableRequest_PileSchema,
  type JoinTableRequest_Seat,
  JoinTableRequestSchema,
  type OpenViewRequest,
  OpenViewRequestSchema,
} from "../api";
import { translate } from "../i18n";
import { getErrorCause, getErrorMetadata } from "../service/client";
import { getCardInfo, getTerm, listDayCards, listNightCards } from "../service/info";
import { decodeMessage, encodeMessage, type SavedTable } from "../storage/format";
import { Stepper, Switch } from "../ui/fields";
import type { CardFieldModel } from "./card-field";

// The sizes and cards that OpenViewRequest asks for.
const FOREST_SIZE = 8;
const DEALT_CARD_COUNT = 3;
const CARDS_SHOWN_WHEN_DEALT = [Card.BASKET, Card.FLY_AGARIC, Card.MOON];

export type EditableSetUp = Exclude<SavedTable["setUp"], { view: string }>;

export interface SetUpForm {
  groups: {
    title?: string;
    /** The path of the group's message in the request. */
    path?: string;
    fields: CardFieldModel[];
    extraControls?: ComponentChildren;
  }[];
  encodeSetUp: () => EditableSetUp;
  isDeckSizeMissing?: boolean;
}

/** Returns the labels of the join form's numbers, by their field names. */
const getNumberLabels = () => ({
  deckSize: translate("deck_size"),
  unknownDay: translate("unknown_day"),
  unknownNight: translate("unknown_night"),
  sticks: getTerm("sticks"),
  emptyPans: getTerm("empty_pans"),
  baskets: getTerm("baskets"),
});

/** Returns the form that edits `deal` in place. */
function createDealForm(deal: OpenViewRequest): SetUpForm {
  const countMoons = () => deal.dealt.filter((card) => card === Card.MOON).length;
  const fields: CardFieldModel[] = [
    {
      path: "forest",
      label: translate("forest_in_order", { forest: getTerm("forest") }),
      cards: deal.forest,
      allowedCards: listDayCards(),
      requiredCount: FOREST_SIZE,
    },
    {
      path: "dealt",
      label: translate("dealt_to_you"),
      cards: deal.dealt,
      allowedCards: listDayCards(),
      requiredCount: DEALT_CARD_COUNT,
    },
    {
      path: "nightCards",
      label: getTerm("night_card"),
      cards: deal.nightCards,
      allowedCards: listNightCards(),
      requiredCount: countMoons(),
    },
    {
      path: "opponentShows",
      label: translate("opponent_shows"),
      cards: deal.opponentShows,
      allowedCards: CARDS_SHOWN_WHEN_DEALT,
    },
  ];
  return {
    groups: [{ fields: fields.filter(({ requiredCount }) => requiredCount !== 0) }],
    encodeSetUp: () => ({
      deal: encodeMessage(OpenViewRequestSchema, {
        ...deal,
        nightCards: deal.nightCards.slice(0, countMoons()),
      }),
    }),
  };
}

/** Returns the form that edits `join` in place. Its extra controls call `onChange`. */
function createJoinForm(join: JoinTableRequest, onChange: () => void): SetUpForm {
  const allCards = [...listDayCards(), ...listNightCards()];
  const dishCards = allCards.filter((card) => getCardInfo(card).flavor > 0);
  const handCards = allCards.filter((card) => !CARDS_SHOWN_WHEN_DEALT.includes(card));
  const seats = [join.me, join.opponent] as JoinTableRequest_Seat[];

  const createSeatGroup = (seat: JoinTableRequest_Seat, seatIndex: number) => {
    const isOpponent = seatIndex === 1;
    const seatPath = isOpponent ? "opponent" : "me";
    const title = isOpponent ? translate("opponent") : translate("you");
    seat.dishes.push(create(JoinTableRequest_PileSchema)); // An empty field for the next dish.
    const renderStepper = (name: "sticks" | "emptyPans" | "baskets" | "unknownDay" | "unknownNight") => (
      <Stepper
        label={getNumberLabels()[name]}
        value={seat[name]}
        onChange={(value) => {
          seat[name] = value;
          onChange();
        }}
      />
    );
    const fields: CardFieldModel[] = [
      {
        path: `${seatPath}.hand`,
        label: isOpponent ? translate("known_cards") : getTerm("hand"),
        cards: seat.hand,
        allowedCards: handCards,
      },
      ...seat.dishes.map(({ cards }, dishIndex) => ({
        path: `${seatPath}.dishes[${dishIndex}]`,
        label: translate("dish", { number: dishIndex + 1 }),
        cards,
        allowedCards: dishCards,
      })),
    ];
    const extraControls = (
      <>
        {isOpponent && renderStepper("unknownDay")}
        {isOpponent && renderStepper("unknownNight")}
        {renderStepper("sticks")}
        {renderStepper("emptyPans")}
        {renderStepper("baskets")}
        <Switch
          label={getTerm("poisoned")}
          value={seat.flyAgaric}
          onChange={(flyAgaric) => {
            seat.flyAgaric = flyAgaric;
            onChange();
          }}
        />
      </>
    );
    return { title, path: seatPath, fields, extraControls };
  };
  const sharedFields: CardFieldModel[] = [
    {
      path: "forest",
      label: translate("forest_in_order", { forest: getTerm("forest") }),
      cards: join.forest,
      allowedCards: listDayCards(),
      maxCount: FOREST_SIZE,
    },
    {
      path: "decay",
      label: translate("oldest_first", { pile: getTerm("decay") }),
      cards: join.decay,
      allowedCards: listDayCards(),
    },
  ];
  if (!join.discardsUnknown || join.discarded.length)
    sharedFields.push({
      path: "discarded",
      label: getTerm("discarded"),
      cards: join.discarded,
      allowedCards: allCards,
    });
  const deckSizeInput = (
    <label class="field">
      {getNumberLabels().deckSize}
      <input
        type="number"
        inputMode="numeric"
        required
        min={0}
        max={999}
        value={join.deckSize ?? ""}
        onInput={({ currentTarget: { valueAsNumber, validity } }) => {
          join.deckSize = validity.valid && Number.isInteger(valueAsNumber) ? valueAsNumber : undefined;
          onChange();
        }}
      />
    </label>
  );
  const sharedControls = (
    <>
      {deckSizeInput}
      <Switch
        label={translate("enter_discards")}
        value={!join.discardsUnknown}
        onChange={(isEntered) => {
          join.discardsUnknown = !isEntered;
          onChange();
        }}
      />
      {join.discardsUnknown && <small class="muted">{translate("discards_unknown_text")}</small>}
    </>
  );
  const encodeSetUp = () => {
    const [me, opponent] = seats.map((seat) => ({
      ...seat,
      dishes: seat.dishes.filter(({ cards }) => cards.length),
    }));
    return { join: encodeMessage(JoinTableRequestSchema, { ...join, me, opponent }) };
  };
  return {
    groups: [{ fields: sharedFields, extraControls: sharedControls }, ...seats.map(createSeatGroup)],
    encodeSetUp,
    isDeckSizeMissing: join.deckSize === undefined,
  };
}

/**
 * Returns a form that edits a decoded copy of `setUp`. Its extra controls call `onChange` after each edit.
 */
export function createSetUpForm(setUp: EditableSetUp, onChange = () => {}): SetUpForm {
  return "deal" in setUp
    ? createDealForm(decodeMessage(OpenViewRequestSchema, setUp.deal))
    : createJoinForm(decodeMessage(JoinTableRequestSchema, setUp.join), onChange);
}

/** Returns the service's `error` about a field of `setUp` with the form's label for that field, if any. */
export function labelSetUpError(error: unknown, setUp: SavedTable["setUp"]): unknown {
  const errorPath = getErrorMetadata(error, "field");
  if (!errorPath || "view" in setUp) return error;
  const { groups } = createSetUpForm(setUp);
  const isWithin = (path?: string) => path && errorPath.startsWith(path);
  const numberLabels: Record<string, string> = getNumberLabels();
  const labels = [
    groups.find(({ path }) => isWithin(path))?.title,
    groups.flatMap(({ fields }) => fields).find(({ path }) => isWithin(path))?.label ??
      numberLabels[errorPath.split(".").at(-1) ?? ""],
  ].filter(Boolean);
  return labels.length ? new Error(`${labels.join(" · ")}: ${getErrorCause(error)}`) : error;
}
