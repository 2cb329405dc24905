// The guided game shows each of the service's lessons in the first position where it applies.
import { Card, type Lesson, type View } from "../api";
import { CardLegend } from "../board/card-details";
import type { LegalMoves, MoveOption, MoveType } from "../board/legal-moves";
import { translate } from "../i18n";
import { gameInfo, getCardInfo } from "../service/info";
import { Button } from "../ui/buttons";

const ENDGAME_DECK_SIZE = 4;

type MovePredicate = (option: MoveOption) => boolean;
const matchMoveType =
  (moveType: MoveType): MovePredicate =>
  ({ move, note }) =>
    move.kind.case === moveType && (note.usual || moveType.startsWith("take"));
const matchTakenCard =
  (card: Card): MovePredicate =>
  ({ move, note }) =>
    move.kind.case === "take" && note.effect?.taken[0] === card;

// In priority order, rarest first. A lesson with `move` suggests such a move; any other is only read.
const TRIGGERS_BY_TOPIC: Record<string, { move?: MovePredicate; view?: (view: View) => boolean }> = {
  goal: { view: () => true },
  take: { move: matchMoveType("take") },
  cook: { move: matchMoveType("cook") },
  basket: { move: matchTakenCard(Card.BASKET) },
  moon: { move: matchTakenCard(Card.MOON) },
  decay: { move: matchMoveType("takeDecay") },
  fly_agaric: { view: ({ forest, decay }) => [...forest.slice(0, 2), ...decay].includes(Card.FLY_AGARIC) },
  hand: { view: ({ me }) => me !== undefined && !me.poisonTurns && me.handSize >= me.handLimit - 1 },
  sell: { move: matchMoveType("sell") },
  pan: { move: matchMoveType("placePan") },
  end: { view: ({ deckSize = 0 }) => deckSize <= ENDGAME_DECK_SIZE },
};

/** A lesson, with a legal move that demonstrates it. */
export interface GuideStep {
  lesson: Lesson;
  example?: MoveOption;
  /** Whether the lesson was completed before, and is shown again because it applies now. */
  isReminder?: boolean;
}

/** Returns the one of `options` whose taken card adds to the largest set in the hand of `view`. */
function selectExample(options: MoveOption[], view: View): MoveOption | undefined {
  const scoreOption = ({ note }: MoveOption) => {
    const { dayCard, mushrooms } = getCardInfo(note.effect?.taken[0] ?? Card.UNSPECIFIED);
    return mushrooms + (view.me?.hand.filter((card) => getCardInfo(card).dayCard === dayCard).length ?? 0);
  };
  return options.toSorted((a, b) => scoreOption(b) - scoreOption(a))[0];
}

/** Returns the first lesson outside `completedTopics` that applies to `view` and `legalMoves`. */
export function findNextStep(
  completedTopics: string[],
  view: View,
  legalMoves: LegalMoves,
): GuideStep | undefined {
  const remainingLessons = gameInfo.value.lessons.filter(({ topic }) => !completedTopics.includes(topic));
  // While discards are owed, only the rule that causes them fits the table.
  if (legalMoves.discarding) {
    const lesson = gameInfo.value.lessons.find(({ topic }) => topic === "fly_agaric");
    return lesson && { lesson, isReminder: !remainingLessons.includes(lesson) };
  }
  for (const [topic, trigger] of Object.entries(TRIGGERS_BY_TOPIC)) {
    const lesson = remainingLessons.find((candidate) => candidate.topic === topic);
    const example = selectExample(legalMoves.options.filter(trigger.move ?? (() => false)), view);
    if (lesson && (example || trigger.view?.(view))) return { lesson, example };
  }
  // After the "end" lesson, the lessons whose trigger never occurred are shown.
  return remainingLessons[0] && completedTopics.includes("end") ? { lesson: remainingLessons[0] } : undefined;
}

/** Shows the lesson of `step`. `onDone` is called when the user skips or acknowledges it. */
export function Guide({
  step,
  view: { me },
  completedCount,
  onDone,
}: {
  step?: GuideStep;
  view: View;
  completedCount: number;
  onDone: () => void;
}) {
  const lessonCount = gameInfo.value.lessons.length;
  if (!step) return completedCount < lessonCount ? <p class="muted">{translate("guide_idle")}</p> : null;
  const { lesson, example, isReminder } = step;
  if (isReminder) return <p class="panel reminder">{lesson.text}</p>;
  const isLimitChanged = lesson.topic === "hand" && me && me.baskets + me.poisonTurns > 0;
  return (
    <div class="panel lesson" role="status">
      <div class="sheet-title">
        <h2>
          {lesson.title} <small class="muted">{`${completedCount + 1}/${lessonCount}`}</small>
        </h2>
        <Button variant={example ? undefined : "primary"} onClick={onDone}>
          {example ? translate("skip") : translate("got_it")}
        </Button>
      </div>
      {example && (
        <p class="task">
          {translate("try_it")}: <strong>{example.note.description}</strong>
        </p>
      )}
      {isLimitChanged && <strong>{translate("changed_hand_limit", { limit: me.handLimit })}</strong>}
      <p>{lesson.text}</p>
      {lesson.topic === "goal" && <CardLegend card={Card.CHANTERELLE} />}
    </div>
  );
}
