// Plays a candidate's expected line on a read-only board. The dialog is modal, so the game behind it is inert.
import { createPortal } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Candidate, Outcome, type Position, Side, type View } from "../api";
import { Board } from "../board/board";
import { translate } from "../i18n";
import { service } from "../service/client";
import { useRpcResponse } from "../service/hooks";
import { Button, IconButton } from "../ui/buttons";
import { BoardLayout } from "../ui/screen";
import { useModalDialog } from "../ui/sheet";
import { StepControls, useCursor } from "../ui/step-controls";
import type { Viewpoint } from "./candidate";

const OTHER_SIDE = {
  [Side.UNSPECIFIED]: Side.UNSPECIFIED,
  [Side.ME]: Side.OPPONENT,
  [Side.OPPONENT]: Side.ME,
};

const CLASS_BY_SIDE = { [Side.UNSPECIFIED]: "", [Side.ME]: "mine", [Side.OPPONENT]: "theirs" };

/** Returns `position` with the players exchanged, so that the opponent is displayed at the bottom. */
function swapSides({ view, event, next, ...otherFields }: Position): Position {
  return {
    ...otherFields,
    view: view && { ...view, me: view.opponent, opponent: view.me },
    event: event && { ...event, side: OTHER_SIDE[event.side] },
    next: OTHER_SIDE[next],
  };
}

interface LineProps {
  /** The mover's view, before `candidate`. */
  view: View;
  candidate: Candidate;
  viewpoint?: Viewpoint;
}

/** Steps through `positions`, of which the first precedes `candidate`. */
function LinePreview({
  candidate,
  viewpoint,
  positions,
  onClose,
}: Omit<LineProps, "view"> & { positions: Position[]; onClose: () => void }) {
  const dialogRef = useModalDialog();
  const currentStepRef = useRef<HTMLLIElement>(null);
  const stepCount = positions.length - 1;
  const cursor = useCursor(stepCount, 0);
  useLayoutEffect(() => {
    currentStepRef.current?.scrollIntoView({ block: "nearest" });
  }, [cursor.index]);

  const { names = [translate("you"), translate("opponent")], isOpponentMove = false } = viewpoint ?? {};
  const moverPosition = positions[cursor.index] as Position;
  const { view, event, next } = isOpponentMove ? swapSides(moverPosition) : moverPosition;
  const firstDescription = `${names[isOpponentMove ? 1 : 0]}: ${candidate.description}`;
  const steps = [
    { side: Side.ME, move: candidate.move, description: firstDescription },
    ...candidate.continuation,
  ].slice(0, stepCount);
  const rows = [...steps, { side: Side.UNSPECIFIED, description: translate("line_end") }];
  // The outcome is omitted: a line is no result.
  const board = view && (
    <Board
      view={{ ...view, outcome: Outcome.UNSPECIFIED }}
      event={cursor.isAnimated ? event : undefined}
      names={names}
      next={next}
      highlights={{ chosen: steps[cursor.index]?.move }}
    />
  );
  const tools = (
    <>
      <StepControls cursor={cursor} dialogRef={dialogRef} />
      <Button variant="tool" icon="close" onClick={onClose}>
        {translate("leave_preview")}
      </Button>
    </>
  );
  return (
    <dialog ref={dialogRef} class="preview" aria-label={translate("preview_title")} onClose={onClose}>
      <div class="screen as-board">
        <div class="preview-title">
          <h2>{translate("preview_title")}</h2>
          <IconButton icon="close" label={translate("close")} onClick={onClose} />
        </div>
        <div class="preview-content">
          <BoardLayout board={board} tools={tools}>
            <ol class="graded line" aria-label={translate("expected_line")}>
              {rows.map(({ side, description }, i) => (
                <li
                  key={i}
                  ref={i === cursor.index ? currentStepRef : undefined}
                  class={CLASS_BY_SIDE[isOpponentMove ? OTHER_SIDE[side] : side]}
                >
                  <button type="button" aria-current={i === cursor.index} onClick={() => cursor.seek(i)}>
                    {description}
                  </button>
                </li>
              ))}
            </ol>
            <p class="muted">
              {translate("preview_text")} {isOpponentMove && translate("preview_seen_by", { name: names[1] })}
            </p>
          </BoardLayout>
        </div>
      </div>
    </dialog>
  );
}

/** Shows a button that opens the preview of the expected line of `candidate`. */
export function LineButton({ view, candidate, viewpoint }: LineProps) {
  // Each tap stores a new object, so that it repeats a failed request.
  const [request, setRequest] = useState<object>();
  const [response, isCurrent] = useRpcResponse(
    async (signal) => {
      if (!request) return undefined;
      const moves = [candidate, ...candidate.continuation].flatMap(({ move }) => move ?? []);
      return service.previewLine({ position: { case: "view", value: view }, moves }, { signal });
    },
    [request],
  );
  const closePreview = () => setRequest(undefined);
  useLayoutEffect(closePreview, [candidate]);
  return (
    <>
      <Button icon="play" onClick={() => setRequest({})}>
        {translate("line")}
      </Button>
      {response &&
        isCurrent &&
        createPortal(
          <LinePreview {...{ candidate, viewpoint }} positions={response.positions} onClose={closePreview} />,
          document.body,
        )}
    </>
  );
}
