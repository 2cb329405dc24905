import { useState } from "preact/hooks";
import { Answers, QuestionTools } from "../advice/questions";
import { ReferenceSheet } from "../advice/reference";
import { useQuestions } from "../advice/use-questions";
import { type Event, Side } from "../api";
import { Board } from "../board/board";
import { formatCardNames, Thumbnails } from "../board/card";
import type { MoveOption } from "../board/legal-moves";
import { MoveLog } from "../board/move-log";
import { translate } from "../i18n";
import { useTurnTask } from "../play/use-turn-task";
import { useAbortSignal } from "../service/hooks";
import { Button, LinkButton } from "../ui/buttons";
import { useKeyboardShortcuts } from "../ui/keyboard-shortcuts";
import { BoardLayout, Screen } from "../ui/screen";
import { GameMenu } from "./menu";
import type { TwoPlayerGame } from "./store";
import { getRematchSetUp, markAssisted, startGame, undoMove } from "./transitions";
import { useSeat } from "./use-seat";

/** Shows the night cards that the observer of `log` has drawn since the other player's last move. */
function DrawnNightCards({ log }: { log: Event[] }) {
  const ownEvents = log.slice(log.findLastIndex(({ side }) => side !== Side.ME) + 1);
  const cards = ownEvents.flatMap(({ nightCards }) => nightCards);
  if (!cards.length) return null;
  return (
    <div class="panel drawn-cards">
      <Thumbnails cards={cards} />
      <p>
        <strong>{translate("two_players.drawn", { cards: formatCardNames(cards) })}</strong>
        <small>{translate("two_players.drawn_text")}</small>
      </p>
    </div>
  );
}

interface SeatScreenProps {
  game: TwoPlayerGame;
  seat: number;
  onCover: () => void;
  onFinish: (game: TwoPlayerGame) => void;
}

/** Shows `game` as `seat` sees it. After that seat's turn, it stays until the player asks for the cover. */
export function SeatScreen({ game, seat, onCover, onFinish }: SeatScreenProps) {
  const { snapshot, isCurrent, token, playTurn } = useSeat(game, seat, onFinish);
  const { pendingTask, runTask } = useTurnTask(token);
  const abortSignal = useAbortSignal([]);
  const [openSheet, setOpenSheet] = useState<"reference" | "menu">();
  const isBusy = pendingTask !== undefined || !isCurrent;
  const legalMoves = snapshot?.legalMoves;
  const hasHints = game.hintSeats.includes(seat);
  const questions = useQuestions(hasHints && legalMoves ? snapshot.view : undefined, isBusy);
  const canUndo = !isBusy && !snapshot?.isOver && game.steps.length > 1;
  const undoLastMove = () => canUndo && undoMove(game.id);
  useKeyboardShortcuts({ u: undoLastMove, c: () => setOpenSheet("reference") });

  const names: [string, string] = seat === 0 ? game.names : [game.names[1], game.names[0]];
  const title = snapshot?.isOver
    ? translate("two_players")
    : translate("two_players.cards_of", { name: names[0] });
  if (!snapshot) return <Screen title={title} />;

  const selectMove = (option: MoveOption) => {
    if (!isBusy) runTask(() => playTurn({ case: "move", value: option.move }), option);
  };
  const closeSheet = () => setOpenSheet(undefined);
  const undoButton = (
    <Button variant="tool" icon="undo" disabled={!canUndo} onClick={undoLastMove}>
      {translate("undo")}
    </Button>
  );
  const turnTools = (
    <>
      {hasHints && <QuestionTools questions={questions} />}
      {undoButton}
      <Button variant="tool" icon="cards" onClick={() => setOpenSheet("reference")}>
        {translate("cards")}
      </Button>
      <Button variant="tool" icon="more" onClick={() => setOpenSheet("menu")}>
        {translate("more")}
      </Button>
    </>
  );
  const handoverTools = (
    <div class="handover">
      {undoButton}
      <Button variant="primary" icon="next" autoFocus onClick={onCover}>
        {translate("two_players.hand_over", { name: names[1] })}
      </Button>
    </div>
  );
  const finalTools = (
    <>
      <LinkButton variant="primary" icon="chart" path={["review", game.id]}>
        {translate("review")}
      </LinkButton>
      <Button
        icon="play"
        disabled={isBusy}
        onClick={() => runTask(() => startGame(getRematchSetUp(game), abortSignal))}
      >
        {translate("play_again")}
      </Button>
    </>
  );
  const unfinishedTools = legalMoves ? turnTools : handoverTools;
  const board = (
    <Board
      {...snapshot}
      names={names}
      isBusy={isBusy}
      highlights={{
        ...questions.highlights,
        ...(pendingTask?.option && { chosen: pendingTask.option.move }),
      }}
      onSelectMove={snapshot.isOver ? undefined : selectMove}
    />
  );
  return (
    <Screen title={title} layout="board">
      <BoardLayout
        board={board}
        tools={snapshot.isOver ? finalTools : unfinishedTools}
        scrollResetKey={`${token} ${questions.scrollResetKey}`}
      >
        {!snapshot.isOver && <DrawnNightCards log={snapshot.log} />}
        {legalMoves && (
          <Answers
            {...{ questions, legalMoves }}
            onSelectMove={selectMove}
            onAnswer={() => markAssisted(game.id, seat)}
          />
        )}
        <MoveLog events={snapshot.log} dealDescription={snapshot.dealDescription || translate("dealt")} />
      </BoardLayout>
      {openSheet === "reference" && <ReferenceSheet counts={snapshot.view.counts} onClose={closeSheet} />}
      {openSheet === "menu" && (
        <GameMenu
          game={game}
          name={names[0]}
          canResign={!isBusy && legalMoves !== undefined}
          onResign={() => {
            if (!isBusy && legalMoves) runTask(() => playTurn({ case: "resign", value: {} }));
          }}
          onCover={onCover}
          onClose={closeSheet}
        />
      )}
    </Screen>
  );
}
