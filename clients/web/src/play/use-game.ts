// A game against the bot. The stored game tokens are the source of truth, and the UI shows the last one.
import type { MessageInitShape } from "@bufbuild/protobuf";
import { useRef, useState } from "preact/hooks";
import type { Event, GetGameResponse, PlayTurnRequestSchema, PlayTurnResponse, Side, View } from "../api";
import { getEventDurationMs } from "../board/animation";
import { type LegalMoves, parseLegalMoves } from "../board/legal-moves";
import type { EarlyEnding } from "../board/result";
import { getEarlyEnding } from "../learn/past-game";
import { service } from "../service/client";
import { useRpcEffect } from "../service/hooks";
import { serviceLanguage } from "../service/language";
import { games } from "../storage/store";
import { finishGame } from "./finish";

export type TurnChoice = MessageInitShape<typeof PlayTurnRequestSchema>["choice"];

/** The state of a game as the screen currently displays it. */
export interface GameSnapshot {
  view: View;
  /** The event that led to `view`, if it is to be animated. */
  event?: Event;
  log: Event[];
  dealDescription: string;
  next: Side;
  /** Defined only on the player's turn. */
  legalMoves?: LegalMoves;
  isOver: boolean;
  earlyEnding?: EarlyEnding;
}

const sleep = (durationMs: number) => new Promise((resolve) => setTimeout(resolve, durationMs));

/** Returns the displayed state of the saved game `id`, and the functions that change it. */
export function useGame(id: string) {
  const storedToken = games.find(id)?.tokens.at(-1);
  const [snapshot, setSnapshot] = useState<GameSnapshot>();
  const displayed = useRef({ token: "", language: "" });

  /** Returns the snapshot of the final position in `response`. */
  const createSnapshot = (
    response: GetGameResponse | PlayTurnResponse,
    log: Event[],
    dealDescription: string,
  ): GameSnapshot => ({
    view: response.view as View,
    log,
    dealDescription,
    next: response.next,
    legalMoves: response.record ? undefined : parseLegalMoves(response),
    isOver: response.record !== undefined,
    earlyEnding: getEarlyEnding(response.record),
  });

  // Loads the position after a reload, an undo, a move in another tab or a change of language.
  useRpcEffect(
    async (signal) => {
      const gameToken = storedToken ?? displayed.current.token;
      if (
        !gameToken ||
        (gameToken === displayed.current.token && serviceLanguage.value === displayed.current.language)
      )
        return;
      const [response, replay] = await Promise.all([
        service.getGame({ game: gameToken }, { signal }),
        service.replayGame({ source: { case: "game", value: gameToken } }, { signal }),
      ]);
      displayed.current = { token: gameToken, language: serviceLanguage.value };
      const log = replay.positions.flatMap(({ event }) => event ?? []);
      setSnapshot(createSnapshot(response, log, replay.dealDescription));
      const savedGame = games.find(id);
      if (savedGame && response.record) finishGame(savedGame, response.record, response.view as View);
    },
    [storedToken],
  );

  const isLatestToken = (gameToken: string) => games.find(id)?.tokens.at(-1) === gameToken;

  const gameToken = displayed.current.token;

  /** Sends `choice`, and stores and animates the response. Does nothing if the displayed token is stale. */
  async function playTurn(choice: TurnChoice): Promise<void> {
    if (!snapshot || !isLatestToken(gameToken)) return;
    const requestLanguage = serviceLanguage.value;
    const response = await service.playTurn({ game: gameToken, choice });
    const savedGame = games.find(id);
    if (!savedGame || !isLatestToken(gameToken)) return;
    // If the language has changed meanwhile, the effect above loads the new position again.
    const turn = { token: response.game, language: requestLanguage };
    displayed.current = turn;
    // The move is stored before it is shown, so that closing the page never loses a move that was seen.
    const updatedGame = { ...savedGame, tokens: [...savedGame.tokens, response.game], time: Date.now() };
    await (response.record
      ? finishGame(updatedGame, response.record, response.view as View)
      : games.put(updatedGame));
    if (displayed.current !== turn) return;

    // The last event is not awaited, so the player can move while it is animated.
    const { events } = response;
    const getLogUpTo = (eventCount: number) => [...snapshot.log, ...events.slice(0, eventCount)];
    const intermediateEvents = getEventDurationMs() ? events.slice(0, -1) : [];
    for (const [i, event] of intermediateEvents.entries()) {
      const next = events[i + 1]?.side ?? response.next;
      setSnapshot({
        ...snapshot,
        view: event.view as View,
        event,
        log: getLogUpTo(i + 1),
        next,
        legalMoves: undefined,
      });
      await sleep(getEventDurationMs());
      if (displayed.current !== turn) return;
    }
    setSnapshot({
      ...createSnapshot(response, getLogUpTo(events.length), snapshot.dealDescription),
      event: events.at(-1),
    });
  }

  const markAssisted = () => games.update(id, ({ helped }) => (helped ? {} : { helped: true }));
  const canUndo = (games.find(id)?.tokens.length ?? 0) > 1;
  const undoTurn = () =>
    games.update(id, ({ tokens }) =>
      tokens.length > 1 ? { tokens: tokens.slice(0, -1), helped: true } : {},
    );

  return {
    snapshot,
    token: gameToken,
    isStale: storedToken !== undefined && storedToken !== gameToken,
    playTurn,
    undoTurn,
    canUndo,
    markAssisted,
  };
}
