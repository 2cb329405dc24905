import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Answers } from "../advice/questions";
import { ReferenceSheet } from "../advice/reference";
import { useQuestions } from "../advice/use-questions";
import { Board } from "../board/board";
import type { MoveOption } from "../board/legal-moves";
import { translate } from "../i18n";
import { Button } from "../ui/buttons";
import { useKeyboardShortcuts } from "../ui/keyboard-shortcuts";
import { BoardLayout, NotFoundScreen, Screen } from "../ui/screen";
import { Sheet } from "../ui/sheet";
import { StepControls } from "../ui/step-controls";
import { DealSheet } from "./deal-sheet";
import { EvaluationBar } from "./evaluation-bar";
import { countMoves, getParentLine, type Line, ROOT_LINE } from "./lines";
import { getSeatNames } from "./names";
import { orientPosition } from "./orientation";
import type { Position } from "./positions";
import type { Analysis } from "./record";
import { SampledCardMarks } from "./sampled-cards";
import { ShareSheet } from "./share-sheet";
import { analyses, readAnalysis } from "./store";
import { type AnalysisEditor, useAnalysis } from "./use-analysis";
import { MoveButton, MoveLabel, Variations } from "./variations";

// A position that is only stepped over starts no search.
const EVALUATION_DELAY_MS = 150;

type SheetName = "menu" | "variations" | "deal" | "share" | "reference";

/** Returns the position to display: the current one of `editor` or, until that is loaded, the previous one. */
function useDisplayedPosition({ analysis: { currentLine }, positions }: AnalysisEditor) {
  const displayed = useRef<{ line: Line; position: Position; isStepForward: boolean }>(undefined);
  const position = positions.find(currentLine);
  if (position && position !== displayed.current?.position) {
    const isStepForward = currentLine !== ROOT_LINE && getParentLine(currentLine) === displayed.current?.line;
    displayed.current = { line: currentLine, position, isStepForward };
  }
  return { displayed: displayed.current, isLoading: !position };
}

/** Says what the last change of `editor` has removed, and offers to undo it. */
function ChangeNotice({ editor: { notice, undoChange } }: { editor: AnalysisEditor }) {
  if (!notice) return null;
  return (
    <div class="panel sheet-title notice" role="status">
      <p>{translate(`analysis_notice.${notice.kind}`, { count: notice.removedCount })}</p>
      {notice.previous && <Button onClick={undoChange}>{translate("analysis.undo_change")}</Button>}
    </div>
  );
}

/** Shows `analysis`, which is stored under `id`, and lets the user move for both seats. */
function AnalysisBoard({ id, analysis }: { id: string; analysis: Analysis }) {
  const editor = useAnalysis(id, analysis);
  const { displayed, isLoading } = useDisplayedPosition(editor);
  const [bottomSeat, setBottomSeat] = useState(analysis.start.record?.playerSeat ?? 0);
  const [openSheet, setOpenSheet] = useState<SheetName>();
  const [isEvaluationOn, setIsEvaluationOn] = useState(true);
  const oriented = useMemo(
    () => displayed && orientPosition(displayed.position, bottomSeat),
    [displayed, bottomSeat],
  );
  const response = displayed?.position.response;
  const moverView = response?.record ? undefined : response?.view;
  const questions = useQuestions(moverView);
  const isIdle = questions.question === undefined;
  useEffect(() => {
    if (!isEvaluationOn || !isIdle) return;
    const timer = setTimeout(() => questions.setQuestion({ topic: "moves" }), EVALUATION_DELAY_MS);
    return () => clearTimeout(timer);
  }, [moverView, isEvaluationOn, isIdle]);

  const closeSheet = () => setOpenSheet(undefined);
  const areThreatsShown = questions.question?.topic === "threats";
  const isEvaluationShown = isEvaluationOn && !areThreatsShown;
  const toggleEvaluation = () => {
    setIsEvaluationOn(!isEvaluationShown);
    questions.closeQuestion();
  };
  const toggleThreats = () => {
    questions.toggleQuestion("threats");
    closeSheet();
  };
  const flipBoard = () => {
    if (displayed) displayed.isStepForward = false;
    setBottomSeat(1 - bottomSeat);
    closeSheet();
  };
  useKeyboardShortcuts({
    h: toggleEvaluation,
    t: toggleThreats,
    f: flipBoard,
    c: () => setOpenSheet("reference"),
  });

  const title = translate("analysis_board");
  const parent = { label: translate("analysis.stored"), path: ["analysis"] };
  if (!displayed || !oriented || !response) return <Screen title={title} parent={parent} />;

  const { activeLines } = editor;
  const { view, legalMoves, sampled } = oriented;
  const names = getSeatNames(analysis.start);
  const moverName = names[response.seat ?? 0] ?? "";
  const moverProbability = questions.analysis?.candidates[0]?.winProbability;
  const selectMove = ({ note }: MoveOption) => isLoading || editor.playMove(note.text);
  const branches = editor.listChildren(displayed.line);
  const cursor = {
    index: countMoves(analysis.currentLine),
    moveCount: activeLines.length - 1,
    seek: (index: number) => editor.selectLine(activeLines[index] ?? analysis.currentLine),
    isAnimated: false,
    stopAnimation: () => {},
  };
  const board = (
    <Board
      {...{ view, legalMoves }}
      next={oriented.next}
      event={displayed.isStepForward ? oriented.event : undefined}
      names={bottomSeat === 0 ? names : [names[1], names[0]]}
      isBusy={isLoading}
      highlights={questions.highlights}
      onSelectMove={selectMove}
    />
  );
  const tools = (
    <>
      <StepControls cursor={cursor} />
      <Button variant="tool" icon="hint" pressed={isEvaluationShown} onClick={toggleEvaluation}>
        {translate("analysis.evaluation")}
      </Button>
      <Button variant="tool" icon="book" onClick={() => setOpenSheet("variations")}>
        {translate("analysis.variations")}
      </Button>
      <Button variant="tool" icon="more" onClick={() => setOpenSheet("menu")}>
        {translate("more")}
      </Button>
    </>
  );
  return (
    <Screen title={title} parent={parent} layout="board">
      <BoardLayout
        board={board}
        tools={tools}
        scrollResetKey={`${displayed.line} ${questions.scrollResetKey}`}
      >
        <div class="analysis-status" data-bottom-seat={bottomSeat}>
          <ChangeNotice editor={editor} />
          {isEvaluationShown && legalMoves && (
            <EvaluationBar
              names={names}
              leftSeat={bottomSeat}
              winProbability={
                moverProbability === undefined || response.seat === bottomSeat
                  ? moverProbability
                  : 1 - moverProbability
              }
            />
          )}
          <div class="last-move">
            <p class="move-row" role="status">
              <MoveLabel editor={editor} line={displayed.line} />
            </p>
            {analysis.start.view && (
              <button type="button" class="sample-legend" onClick={() => setOpenSheet("deal")}>
                {translate("analysis.sampled")}
              </button>
            )}
          </div>
          <SampledCardMarks view={view} sampled={sampled} />
          {branches.length > 1 && (
            <fieldset class="branches" aria-label={translate("analysis.branches")}>
              {branches.map((line) => (
                <MoveButton key={line} editor={editor} line={line} />
              ))}
            </fieldset>
          )}
        </div>
        <div class="analysis-answers">
          {legalMoves && (
            <>
              <p class="mover">
                <strong>{translate("analysis.to_move", { name: moverName })}</strong>{" "}
                {(isEvaluationOn || areThreatsShown) && (
                  <small class="muted">{translate("analysis.addressee", { name: moverName })}</small>
                )}
              </p>
              <Answers {...{ questions, legalMoves }} onSelectMove={selectMove} />
            </>
          )}
        </div>
        <div class="panel inline-variations">
          <Variations editor={editor} />
        </div>
      </BoardLayout>
      {openSheet === "menu" && (
        <Sheet title={title} onClose={closeSheet}>
          <Button icon="threat" disabled={!questions.canAsk} onClick={toggleThreats}>
            {translate("threats")}
          </Button>
          {analysis.start.view && (
            <Button onClick={() => setOpenSheet("deal")}>{translate("analysis.change_hidden_cards")}</Button>
          )}
          <Button onClick={flipBoard}>{translate("analysis.flip")}</Button>
          <Button icon="cards" onClick={() => setOpenSheet("reference")}>
            {translate("cards")}
          </Button>
          <Button icon="save" onClick={() => setOpenSheet("share")}>
            {translate("analysis.share")}
          </Button>
        </Sheet>
      )}
      {openSheet === "variations" && (
        <Sheet title={translate("analysis.variations")} onClose={closeSheet}>
          <Variations editor={editor} onSelect={closeSheet} />
        </Sheet>
      )}
      {openSheet === "deal" && <DealSheet editor={editor} onClose={closeSheet} />}
      {openSheet === "share" && (
        <ShareSheet analysis={analysis} activeLine={activeLines.at(-1) ?? ROOT_LINE} onClose={closeSheet} />
      )}
      {openSheet === "reference" && <ReferenceSheet counts={view.counts} onClose={closeSheet} />}
    </Screen>
  );
}

/** Shows the stored analysis `id`. */
export function BoardScreen({ id }: { id: string }) {
  const item = analyses.find(id);
  const analysis = useMemo(() => readAnalysis(item), [item?.record]);
  return analysis ? <AnalysisBoard id={id} analysis={analysis} /> : <NotFoundScreen />;
}
