import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Answers, QuestionTools } from "../advice/questions";
import { ReferenceSheet } from "../advice/reference";
import { useQuestions } from "../advice/use-questions";
import { Side } from "../api";
import { Board } from "../board/board";
import type { CardLocation } from "../board/card-location";
import type { MoveOption } from "../board/legal-moves";
import { MoveLog } from "../board/move-log";
import { translate } from "../i18n";
import { navigate } from "../route";
import type { SavedTable } from "../storage/format";
import { Button } from "../ui/buttons";
import { useKeyboardShortcuts } from "../ui/keyboard-shortcuts";
import { BoardLayout, Screen } from "../ui/screen";
import { CardChip } from "./card-chip";
import { CardCorrectionSheet } from "./card-correction-sheet";
import { type CardOrigin, findOrigins, traceCards } from "./card-origins";
import { countDrawnCards, type DrawnCards, DrawnCardsSheet } from "./drawn-cards-sheet";
import { markTableAssisted } from "./entries";
import { TableEnding } from "./table-ending";
import { TableMenu } from "./table-menu";
import type { TableTracker } from "./use-table";

interface TrackingProps {
  table: SavedTable;
  tracker: TableTracker;
  snapshot: NonNullable<TableTracker["snapshot"]>;
}

/** Asks for the corrected entry or the next move, or shows the review of a table that has ended. */
function EntryPrompt({ table, tracker, snapshot: { next, view } }: TrackingProps) {
  const { correction, positionIndex } = tracker;
  if (correction)
    return (
      <div class="panel lesson sheet-title" role="status">
        <p>
          {translate("correcting", { number: positionIndex + 1 })}
          {correction.description && (
            <small class="sentence muted">{translate("entered_as", { move: correction.description })}</small>
          )}
        </p>
        <Button onClick={() => tracker.openDraft()}>{translate("cancel")}</Button>
      </div>
    );
  if (table.result) return <TableEnding table={table} onResume={tracker.resumeGame} />;
  const isRough = !table.hintFree && !table.entries.length && view.unknownDiscarded > 0;
  return (
    <p class="task" role="status">
      {next === Side.ME ? translate("enter_yours") : translate("enter_theirs")}
      {table.hintFree && <small class="sentence muted">{translate("recording_only")}</small>}
      {isRough && (
        <small class="sentence muted">{translate("rough_hints", { count: view.unknownDiscarded })}</small>
      )}
    </p>
  );
}

/** Tracks the physical game `table`: the user enters both players' moves, and can request hints. */
export function TrackingScreen(props: TrackingProps) {
  const { table, tracker, snapshot } = props;
  const { view, next, legalMoves, events } = snapshot;
  const { abortSignal, isBusy, correction } = tracker;
  // The selected move, while the user enters the cards that it drew.
  const [pendingOption, setPendingOption] = useState<MoveOption>();
  const [wrongCardOrigins, setWrongCardOrigins] = useState<CardOrigin[]>();
  const [openSheet, setOpenSheet] = useState<"reference" | "menu">();
  const closeSheets = () => {
    setPendingOption(undefined);
    setWrongCardOrigins(undefined);
    setOpenSheet(undefined);
  };
  useLayoutEffect(closeSheets, [abortSignal]);
  const hasEnded = table.result !== undefined && !correction;
  const isHintFree = table.hintFree && !table.result;
  const questions = useQuestions(legalMoves?.side === Side.ME && !isBusy && !isHintFree ? view : undefined);
  useKeyboardShortcuts({ u: tracker.undo, r: tracker.redo, c: () => setOpenSheet("reference") });

  const enterMove = (option: MoveOption, drawnCards: Partial<DrawnCards>) => {
    closeSheets();
    tracker.enterMove(option, drawnCards);
  };
  const selectMove = (option: MoveOption) => {
    if (countDrawnCards(option, next).totalCount > 0) setPendingOption(option);
    else enterMove(option, {});
  };

  const origins = useMemo(() => traceCards(table.setUp, events), [events]);
  const openCardCorrection = (candidates: CardOrigin[]) => {
    closeSheets();
    if (!isBusy) setWrongCardOrigins(candidates);
  };
  const correctCardAt = correction
    ? undefined
    : (location: CardLocation) => openCardCorrection(findOrigins(origins, location));
  const renderDrawnCards = (entryIndex: number) => {
    const drawnOrigins = origins.all.filter((origin) => origin.entryIndex === entryIndex);
    return (
      drawnOrigins.length > 0 && (
        <span class="entered-cards">
          <small>{translate("turned_up")}</small>
          {drawnOrigins.map((origin, i) => (
            <CardChip key={i} card={origin.card} onCorrect={() => openCardCorrection([origin])} />
          ))}
        </span>
      )
    );
  };

  // Counting cards and turns is advice too.
  const shownView = useMemo(
    () => (isHintFree ? { ...view, counts: undefined, turnsLeft: undefined } : view),
    [view, isHintFree],
  );
  const board = (
    <Board
      {...snapshot}
      view={shownView}
      names={[translate("you"), translate("opponent")]}
      isBusy={isBusy}
      isOneTap
      highlights={{ ...questions.highlights, chosen: pendingOption?.move ?? questions.highlights.chosen }}
      onSelectMove={legalMoves && selectMove}
      onCorrectCard={correctCardAt}
    />
  );
  const tools = (
    <>
      {hasEnded && (
        <Button variant="primary" icon="chart" autoFocus onClick={() => navigate("review", table.id)}>
          {translate("review")}
        </Button>
      )}
      {!hasEnded && !isHintFree && <QuestionTools questions={questions} />}
      <Button
        key="undo"
        variant="tool"
        icon="undo"
        repeats
        disabled={!tracker.canUndo}
        onClick={tracker.undo}
      >
        {translate("undo")}
      </Button>
      <Button
        key="redo"
        variant="tool"
        icon="redo"
        repeats
        disabled={!tracker.canRedo}
        onClick={tracker.redo}
      >
        {translate("redo")}
      </Button>
      <Button key="cards" variant="tool" icon="cards" onClick={() => setOpenSheet("reference")}>
        {translate("cards")}
      </Button>
      <Button
        key="more"
        variant="tool"
        icon="more"
        disabled={!!correction}
        onClick={() => setOpenSheet("menu")}
      >
        {translate("more")}
      </Button>
    </>
  );
  return (
    <Screen title={translate("real_table")} layout="board">
      <BoardLayout
        board={board}
        tools={tools}
        scrollResetKey={[tracker.positionIndex, hasEnded, questions.scrollResetKey].join()}
      >
        {legalMoves && (
          <Answers
            {...{ questions, legalMoves }}
            onSelectMove={selectMove}
            onAnswer={() => markTableAssisted(table.id)}
          />
        )}
        <EntryPrompt {...props} />
        <MoveLog
          events={events}
          onCorrect={correction ? undefined : (entryIndex) => isBusy || tracker.correctEntry(entryIndex)}
          renderDetails={correction ? undefined : renderDrawnCards}
        />
      </BoardLayout>
      {pendingOption && (
        <DrawnCardsSheet
          view={view}
          side={next}
          option={pendingOption}
          onDone={(drawnCards) => enterMove(pendingOption, drawnCards)}
          onCorrectCard={correctCardAt}
          onClose={closeSheets}
        />
      )}
      {wrongCardOrigins && (
        <CardCorrectionSheet
          view={view}
          origins={wrongCardOrigins}
          allOrigins={origins.all}
          onCorrect={(replacements) => {
            closeSheets();
            tracker.correctCards(replacements);
          }}
          onClose={closeSheets}
        />
      )}
      {openSheet === "reference" && <ReferenceSheet counts={shownView.counts} onClose={closeSheets} />}
      {openSheet === "menu" && <TableMenu table={table} tracker={tracker} onClose={closeSheets} />}
    </Screen>
  );
}
