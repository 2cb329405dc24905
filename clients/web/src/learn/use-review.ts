import { type ReadonlySignal, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Decision, GameRecord, PlayerReview } from "../api";
import { service } from "../service/client";
import { useRpcEffect } from "../service/hooks";
import { serviceLanguage } from "../service/language";
import type { ReviewableGame } from "../storage/format";
import { pastGames, tables } from "../storage/store";
import { fetchTableLog, getTableVersion } from "../table/entries";
import { findRecord, getRecord, isOwnGame, listOwnGames } from "./past-game";
import { storeReview } from "./store-review";

const MAX_CACHED_REVIEWS = 4;

/** A review as far as it has arrived. */
export interface Review {
  /** In the order of the game. At a table, only the user's moves have one. */
  decisions: Decision[];
  /** Of the whole game, or 0 until the first decision arrives. */
  decisionCount: number;
  /** By seat. Defined once the review is complete. */
  players?: PlayerReview[];
  /** The record as the service sanitized it. */
  record?: GameRecord;
}

interface ReviewStream {
  review: ReadonlySignal<Review>;
  completion: Promise<void>;
}

const EMPTY_REVIEW: Review = { decisions: [], decisionCount: 0 };

// A review takes seconds, so it continues and is cached across screens.
const streamsByKey = new Map<string, ReviewStream>();

/** Returns a string that differs between two games whose reviews may differ. */
const getGameKey = (game: ReviewableGame) => ("record" in game ? game.id : game.id + getTableVersion(game));

/** Starts the review of `game` for `seat`, and stores its results unless the game has them. */
function startReview(game: ReviewableGame, seat: number): ReviewStream {
  const review = signal(EMPTY_REVIEW);
  const readStream = async () => {
    const source =
      "record" in game
        ? ({ case: "review", value: { source: { case: "record", value: getRecord(game) }, seat } } as const)
        : ({ case: "table", value: await fetchTableLog(game) } as const);
    for await (const { decisions, decisionCount, summary, tableSummary } of service.streamReview({ source }))
      review.value = {
        decisions: [...review.peek().decisions, ...decisions],
        decisionCount,
        players: summary?.players ?? (tableSummary?.player && [tableSummary.player]),
        record: summary?.record,
      };
  };
  return { review, completion: readStream() };
}

/** Stores the complete `review` of `game`, if that is the user's, unchanged, and has none stored. */
function storeMissingReview(game: ReviewableGame, { decisions, players }: Review): void {
  const currentGame = "record" in game ? pastGames.find(game.id) : tables.find(game.id);
  if (!players || !currentGame || getGameKey(currentGame) !== getGameKey(game)) return;
  if (isOwnGame(currentGame) && !currentGame.reviewed?.mistakes) storeReview(currentGame, decisions, players);
}

/** Returns the running or cached review of `game`, whose texts address `seat` in the current language. */
export function fetchReview(game: ReviewableGame, seat = findRecord(game)?.playerSeat ?? 0): ReviewStream {
  const key = `${getGameKey(game)} ${seat} ${serviceLanguage.value}`;
  let stream = streamsByKey.get(key);
  if (!stream) {
    stream = startReview(game, seat);
    stream.completion.catch(() => streamsByKey.delete(key));
    streamsByKey.set(key, stream);
    for (const oldKey of [...streamsByKey.keys()].slice(0, -MAX_CACHED_REVIEWS)) streamsByKey.delete(oldKey);
  }
  // A cached review is stored too, since an undo and a redo at a table remove the stored one.
  const { review, completion } = stream;
  return { review, completion: completion.then(() => storeMissingReview(game, review.peek())) };
}

/** Returns what has arrived of the review of `game` for `seat`. It is empty if `isEnabled` is false. */
export function useReview(game: ReviewableGame, seat: number, isEnabled = true): Review {
  const key = `${getGameKey(game)} ${seat}`;
  const [latest, setLatest] = useState<{ key: string; stream: ReviewStream }>();
  useRpcEffect(async () => {
    if (!isEnabled) return;
    const stream = fetchReview(game, seat);
    setLatest({ key, stream });
    await stream.completion;
  }, [key, isEnabled]);
  return latest?.key === key ? latest.stream.review.value : EMPTY_REVIEW;
}

/**
 * Reviews, one at a time, the games from the terminal and those whose page was closed before their review.
 */
export function usePendingReviews(): void {
  const [failedIds, setFailedIds] = useState<string[]>([]); // Retried on the next page load.
  const pendingGame = listOwnGames().find(({ id, reviewed }) => !reviewed && !failedIds.includes(id));
  useEffect(() => {
    if (pendingGame)
      fetchReview(pendingGame).completion.catch(() => setFailedIds((ids) => [...ids, pendingGame.id]));
  }, [pendingGame?.id]);
}
