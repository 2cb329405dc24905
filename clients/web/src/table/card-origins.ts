// Traces each card of a table back to where the user entered it, by following the replayed events.
import { type Card, type Event, ReplayTableRequest_EntrySchema, Side, ViewSchema } from "../api";
import type { CardLocation } from "../board/card-location";
import { DECAY_SLOT, getMoveSlot } from "../board/legal-moves";
import { decodeMessage, encodeMessage } from "../storage/format";
import { clearTakenCards } from "./commit";
import type { TableState } from "./entries";
import { createSetUpForm } from "./forms";

/** One entered card: item `cardIndex` of the request field `path` in an entry, or else in the set-up. */
export interface CardOrigin {
  card: Card;
  entryIndex?: number;
  path: string;
  cardIndex: number;
  /** The side that was dealt the card or took it. */
  holder?: Side;
  /** The index of the entry that took it. */
  takeIndex?: number;
}

/** The `card` that really was at `origin`. */
export interface CardReplacement {
  origin: CardOrigin;
  card: Card;
}

export interface CardOrigins {
  /** In the order of entry. */
  all: CardOrigin[];
  forest: CardOrigin[];
  decay: CardOrigin[];
}

/** By the first segment of a path. */
const HOLDER_BY_PATH: Record<string, Side> = {
  dealt: Side.ME,
  nightCards: Side.ME,
  me: Side.ME,
  opponent: Side.OPPONENT,
  opponentShows: Side.OPPONENT,
};

/** Returns the card lists of a decoded copy of `setUp` by path, and a function that encodes that copy. */
function decodeSetUp(setUp: TableState["setUp"]) {
  if (!("view" in setUp)) {
    const { groups, encodeSetUp } = createSetUpForm(setUp);
    const fields = groups.flatMap((group) => group.fields);
    return { cardsByPath: new Map(fields.map(({ path, cards }) => [path, cards])), encodeSetUp };
  }
  const view = decodeMessage(ViewSchema, setUp.view);
  const { forest, decay, discarded, me, opponent } = view;
  const hands = { "me.hand": me?.hand ?? [], "opponent.hand": opponent?.hand ?? [] };
  return {
    cardsByPath: new Map(Object.entries({ forest, decay, discarded, ...hands })),
    encodeSetUp: () => ({ view: encodeMessage(ViewSchema, view) }),
  };
}

/** Returns the origins of the cards of a table with `setUp`, after `events`. */
export function traceCards(setUp: TableState["setUp"], events: Event[]): CardOrigins {
  const origins: CardOrigins = { all: [], forest: [], decay: [] };
  const { all, forest, decay } = origins;
  const addCards = (path: string, cards: Card[], entryIndex?: number) => {
    const holder = HOLDER_BY_PATH[path.split(".")[0] ?? ""];
    const newOrigins = cards.map((card, cardIndex) => ({ card, entryIndex, path, cardIndex, holder }));
    all.push(...newOrigins);
    if (path === "forest" || path === "revealed") forest.push(...newOrigins);
    if (path === "decay") decay.push(...newOrigins);
  };
  for (const [path, cards] of decodeSetUp(setUp).cardsByPath) addCards(path, cards);
  for (const [entryIndex, event] of events.entries()) {
    const slot = event.move && getMoveSlot(event.move);
    if (slot !== undefined)
      for (const origin of slot === DECAY_SLOT ? decay.splice(0) : forest.splice(slot - 1, 1))
        Object.assign(origin, { holder: event.side, takeIndex: entryIndex });
    decay.splice(0, event.cleared.length);
    if (event.decayed) decay.push(...forest.splice(0, 1));
    addCards("nightCards", event.nightCards, entryIndex);
    addCards("revealed", event.revealed, entryIndex);
  }
  return origins;
}

/** Returns the origins that the card at `location` may have. Equal cards of a player cannot be told apart. */
export function findOrigins({ all, forest, decay }: CardOrigins, location: CardLocation): CardOrigin[] {
  if ("index" in location) return { forest, decay }[location.area].slice(location.index, location.index + 1);
  const copies = all.filter(({ card }) => card === location.card);
  if (location.area === "player") return copies.filter(({ holder }) => holder === location.side);
  return copies.filter((origin) => !forest.includes(origin) && !decay.includes(origin));
}

/** Returns `state` with `card` in place of the one at `origin`. The move that took that one takes `card`. */
export function replaceCard(state: TableState, { origin, card }: CardReplacement): TableState {
  const { entryIndex, path, cardIndex, takeIndex } = origin;
  const draft = takeIndex === undefined ? state : clearTakenCards(state, takeIndex);
  if (entryIndex === undefined) {
    const { cardsByPath, encodeSetUp } = decodeSetUp(state.setUp);
    cardsByPath.get(path)?.splice(cardIndex, 1, card);
    return { ...draft, setUp: encodeSetUp() };
  }
  const entry = decodeMessage(ReplayTableRequest_EntrySchema, draft.entries[entryIndex] ?? "");
  (path === "revealed" ? entry.revealed : entry.nightCards)[cardIndex] = card;
  const encodedEntry = encodeMessage(ReplayTableRequest_EntrySchema, entry);
  return { ...draft, entries: draft.entries.with(entryIndex, encodedEntry) };
}
