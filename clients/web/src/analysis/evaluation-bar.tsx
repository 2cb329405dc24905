import { useRef } from "preact/hooks";
import { formatPercent, translate } from "../i18n";

interface EvaluationBarProps {
  /** By seat. */
  names: [string, string];
  /** The seat on the left. */
  leftSeat: number;
  /** Of `leftSeat`. Undefined until the search reports. */
  winProbability?: number;
}

/** Shows the win probabilities of both seats. While there is none, the bar keeps its last length. */
export function EvaluationBar({ names, leftSeat, winProbability }: EvaluationBarProps) {
  const lastProbability = useRef(0.5);
  lastProbability.current = winProbability ?? lastProbability.current;
  // Rounding first makes the two figures add up to 100%.
  const leftFraction = Math.round(100 * lastProbability.current) / 100;
  const renderFigure = (seat: number, fraction: number) => (
    <span class="seat-figure" data-seat={seat}>
      <span>{names[seat]}</span>
      <b>{winProbability === undefined ? "…" : formatPercent(fraction)}</b>
    </span>
  );
  return (
    <div class="evaluation-bar" aria-busy={winProbability === undefined}>
      {renderFigure(leftSeat, leftFraction)}
      <small>{translate("analysis.win_probability")}</small>
      {renderFigure(1 - leftSeat, 1 - leftFraction)}
      <span class="track" data-seat={1 - leftSeat}>
        <span data-seat={leftSeat} style={{ width: `${100 * leftFraction}%` }} />
      </span>
    </div>
  );
}
