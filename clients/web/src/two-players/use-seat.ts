import { useRef } from "preact/hooks";
import type { View } from "../api";
import { parseLegalMoves } from "../board/legal-moves";
import { getEarlyEnding } from "../learn/past-game";
import type { GameSnapshot, TurnChoice } from "../play/use-game";
import { service } from "../service/client";
import { useRpcResponse } from "../service/hooks";
import { type TwoPlayerGame, twoPlayerGames } from "./store";
import { finishGame, getLastStep } from "./transitions";

/**
 * Returns the last position of `game` as `seat` sees it, and the function that plays for `seat`. `onFinish`
 * receives the game with its final step, before that game leaves the unfinished ones.
 */
export function useSeat(game: TwoPlayerGame, seat: number, onFinish: (game: TwoPlayerGame) => void) {
  const { token } = getLastStep(game);
  const displayedEventCount = useRef(Number.NaN);
  const [snapshot, isCurrent] = useRpcResponse(
    async (signal): Promise<GameSnapshot> => {
      const [response, replay] = await Promise.all([
        service.getGame({ game: token, seat }, { signal }),
        service.replayGame({ source: { case: "game", value: token }, seat }, { signal }),
      ]);
      const log = replay.positions.flatMap(({ event }) => event ?? []);
      const isNextPosition = log.length === displayedEventCount.current + 1;
      displayedEventCount.current = log.length;
      return {
        view: response.view as View,
        event: isNextPosition ? log.at(-1) : undefined,
        log,
        dealDescription: replay.dealDescription,
        next: response.next,
        legalMoves: response.legalMoves.length ? parseLegalMoves(response) : undefined,
        isOver: response.record !== undefined,
        earlyEnding: getEarlyEnding(response.record, seat),
      };
    },
    [token, seat],
  );

  /** Sends `choice` and stores the new token. The response's view is the next seat's, and is dropped. */
  async function playTurn(choice: TurnChoice): Promise<void> {
    const response = await service.playTurn({ game: token, choice });
    const { record } = response;
    const finalView = record && (await service.getGame({ game: response.game, seat: 0 })).view;
    const storedGame = twoPlayerGames.find(game.id);
    if (!storedGame || getLastStep(storedGame).token !== token) return;
    const steps = [...storedGame.steps, { token: response.game, seat: response.seat ?? seat }];
    const updatedGame = { ...storedGame, steps, time: Date.now() };
    if (record) onFinish(updatedGame);
    await (record ? finishGame(updatedGame, record, finalView as View) : twoPlayerGames.put(updatedGame));
  }

  return { snapshot, isCurrent, token, playTurn };
}
