// Puzzles are the player's mistakes, scheduled by spaced repetition.
import { useState } from "preact/hooks";
import { ViewSchema } from "../api";
import { LessonLink } from "../course/lesson-link";
import { translate } from "../i18n";
import { decodeMessage, type Puzzle } from "../storage/format";
import { scheduleAnswer } from "../storage/schedule";
import { puzzles } from "../storage/store";
import { Button } from "../ui/buttons";
import { Screen } from "../ui/screen";
import { ConfirmSheet } from "../ui/sheet";
import { type Attempt, Challenge } from "./challenge";
import { findPuzzleIdea, listPuzzlesOfIdea } from "./mistakes";

const sortByDueTime = (values: Puzzle[]) => values.toSorted((a, b) => a.due - b.due);
/** Returns the puzzles that are due now, earliest first. */
export const listDuePuzzles = () => sortByDueTime(puzzles.value).filter(({ due }) => due <= Date.now());

/** Reschedules `puzzle` by its first answer. */
const recordAttempt = (puzzle: Puzzle, { isFirst, isSolved }: Attempt) =>
  isFirst && puzzles.update(puzzle.id, (storedPuzzle) => scheduleAnswer(storedPuzzle, isSolved, Date.now()));

/** Shows a button that calls `onRemove` after a confirmation. */
function RemoveButton({ onRemove }: { onRemove: () => void }) {
  const [isConfirmOpen, setIsConfirmOpen] = useState(false);
  return (
    <>
      <Button icon="trash" onClick={() => setIsConfirmOpen(true)}>
        {translate("remove_puzzle")}
      </Button>
      {isConfirmOpen && (
        <ConfirmSheet
          action={translate("delete")}
          question={translate("remove_puzzle_question")}
          onConfirm={onRemove}
          onClose={() => setIsConfirmOpen(false)}
        />
      )}
    </>
  );
}

/** Shows the due puzzles one at a time or, if `idea` is not empty, all puzzles of that idea. */
export function PuzzleScreen({ idea }: { idea: string }) {
  const listAllPuzzles = () => sortByDueTime(idea ? listPuzzlesOfIdea(idea) : puzzles.value);
  const [[puzzle, ...remainingPuzzles], setQueue] = useState(idea ? listAllPuzzles : listDuePuzzles);
  const parent = idea ? { label: translate("insights"), path: ["insights"] } : undefined;
  const [skippedPuzzles, setSkippedPuzzles] = useState<Puzzle[]>([]);
  const showNextPuzzle = (newlySkipped: Puzzle[]) => {
    setSkippedPuzzles([...skippedPuzzles, ...newlySkipped]);
    setQueue(remainingPuzzles);
  };
  const startQueue = (queue: Puzzle[]) => {
    setSkippedPuzzles([]);
    setQueue(queue);
  };
  const removePuzzle = ({ id }: Puzzle) => {
    puzzles.remove(id);
    showNextPuzzle([]);
  };
  if (puzzle)
    return (
      <Challenge
        key={puzzle.id}
        title={translate("puzzles_left", { count: remainingPuzzles.length + 1 })}
        parent={parent}
        view={decodeMessage(ViewSchema, puzzle.view)}
        prompt={translate("puzzle_question")}
        onAttempt={(attempt) => recordAttempt(puzzle, attempt)}
        footer={<RemoveButton onRemove={() => removePuzzle(puzzle)} />}
        renderExit={(isAnswered) => (
          <Button variant="tool" icon="next" onClick={() => showNextPuzzle(isAnswered ? [] : [puzzle])}>
            {isAnswered ? translate("next") : translate("skip")}
          </Button>
        )}
      >
        <LessonLink idea={findPuzzleIdea(puzzle.id)} />
      </Challenge>
    );
  if (skippedPuzzles.length)
    return (
      <Screen title={translate("puzzles")} parent={parent}>
        <div class="panel">
          <p>{translate("puzzles_skipped", { count: skippedPuzzles.length })}</p>
          <Button onClick={() => startQueue(skippedPuzzles)}>{translate("try_skipped")}</Button>
        </div>
      </Screen>
    );
  const hasPuzzles = listAllPuzzles().length > 0;
  return (
    <Screen title={translate("puzzles")} parent={parent}>
      <div class="panel">
        <p>{hasPuzzles ? translate("no_puzzle_due") : translate("no_puzzles")}</p>
        {hasPuzzles && (
          <Button onClick={() => startQueue(listAllPuzzles())}>{translate("practise_anyway")}</Button>
        )}
      </div>
    </Screen>
  );
}
