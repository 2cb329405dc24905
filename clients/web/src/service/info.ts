// The card values, levels, lessons and terms from `GetInfo`, localized by the service.
import { create } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { type Card, CardInfoSchema, GetInfoResponseSchema, Grade, type Level } from "../api";

export const gameInfo = signal(create(GetInfoResponseSchema));

const UNKNOWN_CARD = create(CardInfoSchema);

/** Returns the name and values of `card`, or empty ones if it is unknown. */
export const getCardInfo = (card: Card) => gameInfo.value.cards[card - 1] ?? UNKNOWN_CARD;
export const isNightCard = (card: Card) => getCardInfo(card).dayCard !== card;
export const listDayCards = () =>
  gameInfo.value.cards.map(({ card }) => card).filter((card) => !isNightCard(card));
export const listNightCards = () => gameInfo.value.cards.map(({ card }) => card).filter(isNightCard);

export const capitalize = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Returns the capitalized, localized game term with the key `name`. */
export const getTerm = (name: string) => capitalize(gameInfo.value.terms[name] ?? name);
/** Returns the CSS class of `grade`. */
export const getGradeClass = (grade: Grade) => (Grade[grade] ?? "").toLowerCase();
/** Returns the localized name of `grade`. */
export const getGradeTitle = (grade: Grade) => getTerm(`GRADE_${Grade[grade]}`);
/** Returns the description of `level`, or undefined if the server has no such level. */
export const getLevelInfo = (level: Level) =>
  gameInfo.value.levels.find((candidate) => candidate.level === level);
/** Returns the capitalized, localized name of `level`. */
export const getLevelTitle = (level: Level) => capitalize(getLevelInfo(level)?.title ?? "");
