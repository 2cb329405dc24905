// The figures and the reasons of one candidate move.
import { type Candidate, Reason_Kind } from "../api";
import { formatPercent, formatSigned, translate } from "../i18n";

/** The player from whose side a move is shown. By default it is the user, who is also the mover. */
export interface Viewpoint {
  /** The names of that player and of the other one. */
  names: [mine: string, theirs: string];
  /** Whether the other player makes the move. */
  isOpponentMove: boolean;
}

/** Returns the label of the win probability of the player `name`, who by default is the user. */
export const getChanceLabel = (name = translate("you")) =>
  name === translate("you") ? translate("your_chance") : translate("chance_of", { name });

/** Shows the labelled win probability and expected lead after `candidate`, for the player of `viewpoint`. */
export function Figures({ candidate, viewpoint }: { candidate: Candidate; viewpoint?: Viewpoint }) {
  const { winProbability, expectedLead } = candidate;
  const chance = formatPercent(viewpoint?.isOpponentMove ? 1 - winProbability : winProbability);
  const points = formatSigned(viewpoint?.isOpponentMove ? -expectedLead : expectedLead);
  return (
    <small class="figures">
      <span>
        {getChanceLabel(viewpoint?.names[0])} <b>{chance}</b>
      </span>{" "}
      <span>
        {translate("expected_lead")} <b>{points}</b>
      </span>
    </small>
  );
}

interface ReasonsProps {
  candidate: Candidate;
  maxCount: number;
  /** Returns the caption for the reasons that compare with the move whose canonical text is `rival`. */
  describeRival: (rival: string) => string | undefined;
}

/** Shows the first `maxCount` reasons of `candidate`. A caption precedes the first one of each rival. */
export function Reasons({ candidate, maxCount, describeRival }: ReasonsProps) {
  const reasons = candidate.reasons.slice(0, maxCount);
  return reasons.map(({ kind, text, rival }, i) => {
    const isNewRival = rival !== "" && reasons.findIndex((reason) => reason.rival === rival) === i;
    // The text of AS_GOOD says itself what it compares with.
    const caption = isNewRival && kind !== Reason_Kind.AS_GOOD && describeRival(rival);
    return (
      <small key={i} class="reason">
        {caption && <span class="rival">{caption} </span>}
        {text}
      </small>
    );
  });
}

/** Returns the caption that names the one of `candidates` whose canonical text is `rival`, if there is one. */
export function nameRival(rival: string, candidates: (Candidate | undefined)[]): string | undefined {
  const move = candidates.find((candidate) => candidate?.text === rival)?.description;
  return move && translate("compared_with", { move });
}
