import { useEffect, useState } from "preact/hooks";
import { getChanceLabel } from "../advice/candidate";
import { useQuestions } from "../advice/use-questions";
import { openAnalysis } from "../analysis/open";
import { Ending, Grade, Outcome, type Position, Side } from "../api";
import { Board } from "../board/board";
import { translate } from "../i18n";
import { ShareSheet } from "../play/deal";
import { continueFromRecord } from "../play/start";
import { rewriteAddress, route } from "../route";
import { service } from "../service/client";
import { useRpcResponse } from "../service/hooks";
import type { ReviewableGame } from "../storage/format";
import { findTable, getTableVersion, markTableAssisted, replayTable } from "../table/entries";
import { Button, LinkButton } from "../ui/buttons";
import { RadioGroup, Switch } from "../ui/fields";
import { BoardLayout, NotFoundScreen, Screen } from "../ui/screen";
import { StepControls, useCursor } from "../ui/step-controls";
import { Challenge } from "./challenge";
import {
  countMoves,
  findPastGame,
  findRecord,
  getEarlyEnding,
  getPlayerName,
  getRecord,
  isReplay,
} from "./past-game";
import { saveRecord } from "./records";
import { ReviewedMove } from "./reviewed-move";
import { Summary, WinProbabilityChart } from "./summary";
import { useReview } from "./use-review";

// Safari throws if the address changes over 100 times in 30 seconds, as a drag on the chart would cause.
const ADDRESS_UPDATE_DELAY_MS = 300;
const OTHER_SIDE_SEGMENT = "other-side";

/** Keeps `path` in the address, so that Back and a reload return to the same move and side. */
function usePathInAddress(path: (string | number)[]): void {
  useEffect(() => {
    const currentRoute = route.peek();
    const updateAddress = () => route.peek() === currentRoute && rewriteAddress(...path);
    const timer = setTimeout(updateAddress, ADDRESS_UPDATE_DELAY_MS);
    // A tap on anything but the step controls may leave the screen before the timer fires.
    const updateBeforeTap = ({ target }: Event) => (target as Element).closest(".steps") || updateAddress();
    addEventListener("click", updateBeforeTap, { capture: true });
    return () => {
      clearTimeout(timer);
      removeEventListener("click", updateBeforeTap, { capture: true });
    };
  }, [path.join()]);
}

/** Returns the positions of `game` as `seat` saw them. */
async function fetchPositions(game: ReviewableGame, seat: number, signal: AbortSignal): Promise<Position[]> {
  if (!("record" in game)) return replayTable(game, signal);
  const source = { case: "record", value: getRecord(game) } as const;
  return (await service.replayGame({ source, seat }, { signal })).positions;
}

/** Steps through the moves of `game` from `initialIndex`, with each move's evaluation and a summary. */
function Review({ game, initialIndex }: { game: ReviewableGame; initialIndex: number }) {
  const record = findRecord(game);
  const playerSeat = record?.playerSeat ?? 0;
  const [seat, setSeat] = useState(
    record && route.peek()[3] === OTHER_SIDE_SEGMENT ? 1 - playerSeat : playerSeat,
  );
  const [positions] = useRpcResponse((signal) => fetchPositions(game, seat, signal), [seat]);
  const outcome = positions?.at(-1)?.view?.outcome ?? Outcome.UNSPECIFIED;
  const isGraded = !record || outcome !== Outcome.UNSPECIFIED;
  const review = useReview(game, seat, isGraded);
  useEffect(() => {
    if (!record) markTableAssisted(game.id);
  }, []);
  const moveCount = countMoves(game);
  const [isRetrying, setIsRetrying] = useState(false);
  const cursor = useCursor(moveCount, initialIndex);
  const moveIndex = cursor.index;
  usePathInAddress(["review", game.id, moveIndex + 1, ...(seat === playerSeat ? [] : [OTHER_SIDE_SEGMENT])]);
  const [isShareOpen, setIsShareOpen] = useState(false);
  const [isRetryOffered, setIsRetryOffered] = useState(true);
  const [revealedIndices, setRevealedIndices] = useState<number[]>([]);
  const revealBestMove = () => setRevealedIndices([...revealedIndices, moveIndex]);
  const decision = review.decisions.find((candidate) => candidate.moveIndex === moveIndex);
  // An answer addresses the mover, so only the positions of `seat` take questions.
  const isOwnMove = decision?.seat === seat;
  const questions = useQuestions(isOwnMove ? decision.view : undefined);

  if (isRetrying && decision?.view)
    return (
      <Challenge
        title={translate("retry_title", { number: moveIndex + 1 })}
        view={decision.view}
        prompt={translate("retry_question", { move: decision.played?.description ?? "" })}
        onAttempt={({ isSolved }) => isSolved && revealBestMove()}
        renderExit={() => (
          <Button variant="tool" icon="chart" onClick={() => setIsRetrying(false)}>
            {translate("back_to_review")}
          </Button>
        )}
      />
    );

  const position = positions?.[moveIndex];
  const parent = record ? undefined : { label: translate("back_to_table"), path: ["table", game.id] };
  if (!position?.view) return <Screen title={translate("review")} parent={parent} />;
  const { view, next } = position;
  const names: [string, string] = record
    ? [getPlayerName(record, seat), getPlayerName(record, 1 - seat)]
    : [translate("you"), translate("opponent")];
  const isInherited = moveIndex < (record?.inheritedMoveCount ?? 0);
  const title = record && isReplay(record) ? translate("review_of_replay") : translate("review");
  const forfeitCause = record?.ending === Ending.FORFEITED && review.record?.forfeitCause;
  // The bot plays only games that begin with a deal.
  const canPlayOn = record && !record.start;
  const nextEvent = positions?.[moveIndex + 1]?.event;
  const deal = "record" in game ? game.deal : undefined;
  const isConcealed =
    isRetryOffered && isOwnMove && decision.grade >= Grade.INACCURACY && !revealedIndices.includes(moveIndex);
  const bestMove = isConcealed || decision?.grade === Grade.BEST ? undefined : decision?.best?.move;
  const highlights = questions.analysis
    ? questions.highlights
    : { chosen: nextEvent?.move, advised: bestMove };
  const board = (
    <Board
      view={view}
      event={cursor.isAnimated ? position.event : undefined}
      names={names}
      next={next}
      highlights={highlights}
      earlyEnding={getEarlyEnding(record, seat)}
    />
  );
  const tools = (
    <>
      <StepControls cursor={cursor} />
      <Button
        variant="tool"
        icon="search"
        disabled={next === Side.UNSPECIFIED}
        onClick={() => openAnalysis(record ? { record, moveIndex } : { view, next })}
      >
        {translate("open_analysis")}
      </Button>
      {canPlayOn && (
        <Button
          variant="tool"
          icon="play"
          disabled={next === Side.UNSPECIFIED}
          onClick={() => continueFromRecord(record, moveIndex, seat)}
        >
          {translate("play_on")}
        </Button>
      )}
      <Button variant="tool" icon="save" onClick={() => saveRecord(game)}>
        {translate("save_record")}
      </Button>
    </>
  );
  const summaryProps = { review, game, seat, moveIndex, onSelectIndex: cursor.seek };
  const moverName = isInherited ? translate("inherited_move") : names[isOwnMove ? 0 : 1];
  return (
    <Screen title={title} parent={parent} layout="board">
      <BoardLayout board={board} tools={tools} scrollResetKey={`${moveIndex} ${questions.scrollResetKey}`}>
        {isGraded && !questions.question && (
          <WinProbabilityChart {...summaryProps} outcome={outcome} label={getChanceLabel(names[0])} />
        )}
        {names[0] !== translate("you") && isGraded && (
          <small class="muted">{translate("addressee", { name: names[0] })}</small>
        )}
        {decision ? (
          <ReviewedMove
            {...{ decision, questions, isConcealed }}
            caption={translate("move_caption", { number: moveIndex + 1, name: moverName })}
            viewpoint={{ names, isOpponentMove: !isOwnMove }}
            onReveal={revealBestMove}
            onRetry={() => setIsRetrying(true)}
          />
        ) : (
          !view.outcome && (
            <p class="panel" role="status">
              {nextEvent && (
                <b>
                  {translate("move_caption", {
                    number: moveIndex + 1,
                    name: names[nextEvent.side === Side.ME ? 0 : 1],
                  })}
                </b>
              )}
              {nextEvent?.description ?? translate(canPlayOn ? "unfinished_record" : "unfinished_table")}
              {!record && nextEvent?.side === Side.OPPONENT && (
                <small class="muted">{translate("opponent_not_graded")}</small>
              )}
            </p>
          )
        )}
        {forfeitCause && moveIndex === moveCount && (
          <p class="panel">{translate("forfeit_cause", { cause: forfeitCause })}</p>
        )}
        {isGraded && <Summary {...summaryProps} />}
        <div class="panel">
          {record && (
            <RadioGroup
              label={translate("seen_by")}
              value={seat}
              options={[0, 1].map((seatIndex) => [seatIndex, getPlayerName(record, seatIndex)])}
              onChange={(selectedSeat) => {
                setSeat(selectedSeat);
                cursor.stopAnimation();
              }}
            />
          )}
          <Switch label={translate("offer_retries")} value={isRetryOffered} onChange={setIsRetryOffered} />
          {deal && <Button onClick={() => setIsShareOpen(true)}>{translate("share_deal")}</Button>}
          {parent && (
            <LinkButton icon="edit" path={parent.path}>
              {parent.label}
            </LinkButton>
          )}
        </div>
      </BoardLayout>
      {isShareOpen && deal && <ShareSheet deal={deal} onClose={() => setIsShareOpen(false)} />}
    </Screen>
  );
}

/** Shows the review of the game or table `id` at `moveNumber`, from 1, or at the end if that is not valid. */
export function ReviewScreen({ id, moveNumber }: { id: string; moveNumber: number }) {
  const game = findPastGame(id) ?? findTable(id);
  if (!game) return <NotFoundScreen />;
  const initialIndex = Number.isInteger(moveNumber) ? moveNumber - 1 : Infinity;
  // Another tab may edit a table.
  const key = "record" in game ? game.id : getTableVersion(game);
  return <Review key={key} game={game} initialIndex={initialIndex} />;
}
