import { useEffect, useState } from "preact/hooks";
import { Answers, QuestionTools } from "../advice/questions";
import { ReferenceSheet } from "../advice/reference";
import { useQuestions } from "../advice/use-questions";
import { Level } from "../api";
import { Board } from "../board/board";
import type { MoveOption } from "../board/legal-moves";
import { MoveLog } from "../board/move-log";
import { translate } from "../i18n";
import { findPastGame, getRecord } from "../learn/past-game";
import { ReviewProgress } from "../learn/summary";
import { useReview } from "../learn/use-review";
import { navigate, redirect } from "../route";
import { getLevelTitle } from "../service/info";
import type { PastGame } from "../storage/format";
import { games, settings } from "../storage/store";
import { Button } from "../ui/buttons";
import { useKeyboardShortcuts } from "../ui/keyboard-shortcuts";
import { BoardLayout, NotFoundScreen, Screen } from "../ui/screen";
import { GameMenu } from "./game-menu";
import { findNextStep, Guide } from "./guide";
import { startGame } from "./start";
import { TutorFeedback, TutorWarning } from "./tutor";
import { useGame } from "./use-game";
import { useTurnTask } from "./use-turn-task";
import { useTutor } from "./use-tutor";

/** Shows the review's description of the player's performance in `pastGame`. */
function ReviewDescription({ pastGame }: { pastGame: PastGame }) {
  const { playerSeat = 0 } = getRecord(pastGame);
  const review = useReview(pastGame, playerSeat);
  if (!review.players) return <ReviewProgress review={review} />;
  const description = review.players[playerSeat]?.description;
  return description ? <p class="panel">{description}</p> : null;
}

/** Plays the saved game `id` against the bot. If it was finished elsewhere, redirects to its review. */
export function GameScreen({ id }: { id: string }) {
  const savedGame = games.find(id);
  const pastGame = findPastGame(id);
  const game = useGame(id);
  const { snapshot } = game;
  const legalMoves = snapshot?.legalMoves;
  const tutor = useTutor(game);
  const { pendingTask, runTask } = useTurnTask(game.token);
  const [openSheet, setOpenSheet] = useState<"reference" | "menu">();
  const isBusy = pendingTask !== undefined || game.isStale;
  const questions = useQuestions(legalMoves && snapshot.view, isBusy);

  const isFinishedElsewhere = pastGame && !savedGame && !snapshot?.isOver && !pendingTask;
  useEffect(() => {
    if (isFinishedElsewhere) redirect("review", id);
  }, [isFinishedElsewhere]);

  const completedTopics = savedGame?.lessonsDone;
  const guideStep = completedTopics && legalMoves && findNextStep(completedTopics, snapshot.view, legalMoves);
  const completeGuideStep = () => {
    if (!guideStep || guideStep.isReminder) return;
    games.update(id, ({ lessonsDone = [] }) => ({ lessonsDone: [...lessonsDone, guideStep.lesson.topic] }));
  };

  const selectMove = (option: MoveOption) =>
    runTask(async () => {
      const shouldPlay = await tutor.checkMove(option, guideStep?.example === option);
      if (!shouldPlay) return questions.closeQuestion();
      await game.playTurn({ case: "move", value: option.move });
      completeGuideStep(); // Also after another move than its example, so that it cannot block later lessons.
    }, option);
  const resignGame = () => runTask(() => game.playTurn({ case: "resign", value: {} }));
  const undoTurn = () => {
    if (!pendingTask) game.undoTurn();
  };
  useKeyboardShortcuts({ u: undoTurn, c: () => setOpenSheet("reference") });

  if (!savedGame && !pastGame) return <NotFoundScreen />;
  const level = savedGame?.level ?? pastGame?.result?.level ?? Level.UNSPECIFIED;
  const title = completedTopics
    ? translate("guided_game")
    : translate("against_level", { level: getLevelTitle(level) });
  if (!snapshot) return <Screen title={title} />;

  const { warning, evaluation } = tutor;
  const closeSheet = () => setOpenSheet(undefined);
  const highlights = {
    chosen: (legalMoves && (pendingTask?.option ?? warning?.option)?.move) || questions.highlights.chosen,
    advised:
      questions.highlights.advised ??
      (warning?.isBestMoveShown ? warning.decision.best?.move : undefined) ??
      guideStep?.example?.move,
  };
  const tools = snapshot.isOver ? (
    <>
      <Button key="review" variant="primary" icon="chart" autoFocus onClick={() => navigate("review", id)}>
        {translate("review")}
      </Button>
      <Button icon="play" onClick={() => startGame(level, settings.value.starter)}>
        {translate("play_again")}
      </Button>
    </>
  ) : (
    <>
      <QuestionTools questions={questions} />
      <Button variant="tool" icon="undo" repeats disabled={!!pendingTask || !game.canUndo} onClick={undoTurn}>
        {translate("undo")}
      </Button>
      <Button variant="tool" icon="cards" onClick={() => setOpenSheet("reference")}>
        {translate("cards")}
      </Button>
      <Button variant="tool" icon="more" onClick={() => setOpenSheet("menu")}>
        {translate("more")}
      </Button>
    </>
  );
  const board = (
    <Board
      {...snapshot}
      names={[translate("you"), translate("bot")]}
      isBusy={isBusy}
      highlights={highlights}
      onSelectMove={snapshot.isOver ? undefined : selectMove}
    />
  );
  const scrollResetKey = [
    game.token,
    questions.scrollResetKey,
    warning?.option.note.text,
    guideStep?.lesson.topic,
  ].join();
  return (
    <Screen title={title} layout="board">
      <BoardLayout board={board} tools={tools} scrollResetKey={scrollResetKey}>
        {snapshot.isOver && pastGame && <ReviewDescription pastGame={pastGame} />}
        {legalMoves && (
          <Answers {...{ questions, legalMoves }} onSelectMove={selectMove} onAnswer={game.markAssisted} />
        )}
        {warning && legalMoves && (
          <TutorWarning
            decision={warning.decision}
            isBestMoveShown={warning.isBestMoveShown ?? false}
            onShowBestMove={tutor.showBestMove}
            onCancel={tutor.clearEvaluation}
            onConfirm={() => selectMove(warning.option)}
          />
        )}
        {completedTopics && legalMoves && (
          <Guide
            step={guideStep}
            view={snapshot.view}
            completedCount={completedTopics.length}
            onDone={completeGuideStep}
          />
        )}
        {evaluation && !warning && !snapshot.isOver && <TutorFeedback decision={evaluation.decision} />}
        <MoveLog events={snapshot.log} dealDescription={snapshot.dealDescription || translate("dealt")} />
      </BoardLayout>
      {openSheet === "reference" && <ReferenceSheet counts={snapshot.view.counts} onClose={closeSheet} />}
      {openSheet === "menu" && (
        <GameMenu
          deal={(savedGame ?? pastGame)?.deal}
          canResign={!isBusy}
          onResign={resignGame}
          onClose={closeSheet}
        />
      )}
    </Screen>
  );
}
