import type { AnalyzeResponse, Candidate, Move } from "../api";
import type { LegalMoves } from "../board/legal-moves";
import { translate } from "../i18n";
import { Button } from "../ui/buttons";
import { Figures, nameRival, Reasons } from "./candidate";
import { useSeenRows } from "./use-seen-rows";

/** Returns the progress text of the search that sent `analysis`. */
function describeProgress(analysis?: AnalyzeResponse): string {
  if (analysis?.stats?.solved) return translate("solved");
  const simulations = translate("simulation_count", { count: analysis?.stats?.simulations ?? 0 });
  return analysis?.final ? simulations : translate("thinking", { simulations });
}

const MAX_CANDIDATES = 3;
const BEST_CANDIDATE_REASON_COUNT = 2;

interface HintsProps {
  analysis?: AnalyzeResponse;
  legalMoves: LegalMoves;
  isExpanded: boolean;
  onExpand: () => void;
  onSelectMove: (move: Move) => void;
  onExamineMove: (move: Move) => void;
}

/**
 * Lists the best candidates of `analysis` or, if `isExpanded`, all of `legalMoves`. Each row has a button
 * that selects the move and one that asks about it.
 */
export function Hints({
  analysis,
  legalMoves,
  isExpanded,
  onExpand,
  onSelectMove,
  onExamineMove,
}: HintsProps) {
  const { listRef, wasRowSeen } = useSeenRows();
  const candidates = analysis?.candidates ?? [];
  const [best] = candidates;
  const shownCandidates = isExpanded
    ? candidates
    : candidates.filter(({ sameAs }) => !sameAs).slice(0, MAX_CANDIDATES);
  const unsearchedOptions = legalMoves.options.filter(
    ({ note }) => isExpanded && best && !candidates.some(({ text }) => text === note.text),
  );
  const describeRival = (rival: string) =>
    rival === best?.text ? translate("compared_with_best") : nameRival(rival, candidates);
  const renderRow = (text: string, description: string, move?: Move, candidate?: Candidate) => (
    <li key={text} data-key={text}>
      <button
        type="button"
        class="candidate"
        onClick={(tap) => move && wasRowSeen(text, tap) && onSelectMove(move)}
      >
        <strong class="sentence">{description}</strong>
        {candidate ? (
          <>
            <Figures candidate={candidate} />
            <Reasons
              candidate={candidate}
              maxCount={candidate === best ? BEST_CANDIDATE_REASON_COUNT : 1}
              describeRival={describeRival}
            />
          </>
        ) : (
          <small class="muted">{translate("not_searched")}</small>
        )}
      </button>
      <button type="button" class="ask-why" onClick={() => move && onExamineMove(move)}>
        {candidate === best ? translate("why") : translate("why_not")}
        <span class="visually-hidden"> {description}</span>
      </button>
    </li>
  );
  return (
    <div class="hints" aria-live="polite" aria-busy={!analysis?.final}>
      <ol ref={listRef}>
        {shownCandidates.map((candidate) =>
          renderRow(candidate.text, candidate.description, candidate.move, candidate),
        )}
        {unsearchedOptions.map(({ move, note }) => renderRow(note.text, note.description, move))}
      </ol>
      <div class="sheet-title">
        <p class="search-progress">{describeProgress(analysis)}</p>
        {best && !isExpanded && shownCandidates.length < legalMoves.options.length && (
          <Button onClick={onExpand}>
            {translate("all_legal_moves", { count: legalMoves.options.length })}
          </Button>
        )}
      </div>
    </div>
  );
}
