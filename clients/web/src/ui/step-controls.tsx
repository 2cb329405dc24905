// Steps through a sequence of moves, as in a review or a preview.
import type { RefObject } from "preact";
import { useState } from "preact/hooks";
import { translate } from "../i18n";
import { Button } from "./buttons";
import { useKeyboardShortcuts } from "./keyboard-shortcuts";

/**
 * Holds the `index` of the next of `moveCount` moves, which equals `moveCount` at the end. `isAnimated` is
 * true after a single step forward.
 */
export function useCursor(moveCount: number, initialIndex: number) {
  const clampIndex = (index: number) => Math.min(moveCount, Math.max(0, index));
  const [{ index, isAnimated }, setState] = useState({ index: clampIndex(initialIndex), isAnimated: false });
  const seek = (requestedIndex: number) => {
    const newIndex = clampIndex(requestedIndex);
    if (newIndex !== index) setState({ index: newIndex, isAnimated: newIndex === index + 1 });
  };
  const stopAnimation = () => setState({ index, isAnimated: false });
  return { index, isAnimated, moveCount, seek, stopAnimation };
}

interface StepControlsProps {
  cursor: ReturnType<typeof useCursor>;
  /** The dialog that contains the controls, if any. */
  dialogRef?: RefObject<HTMLElement | null>;
}

/** Shows the position of `cursor` and the buttons that move it, and binds the arrow keys. */
export function StepControls({ cursor: { index, moveCount, seek }, dialogRef }: StepControlsProps) {
  useKeyboardShortcuts(
    {
      arrowleft: () => seek(index - 1),
      arrowright: () => seek(index + 1),
      home: () => seek(0),
      end: () => seek(moveCount),
    },
    dialogRef,
  );
  return (
    <div class="steps" data-repeats>
      <Button variant="tool" icon="back" disabled={index === 0} onClick={() => seek(index - 1)}>
        {translate("previous")}
      </Button>
      <output aria-label={translate("position")}>
        {index < moveCount ? `${index + 1}/${moveCount}` : translate("end")}
      </output>
      <Button variant="tool" icon="next" disabled={index === moveCount} onClick={() => seek(index + 1)}>
        {translate("next")}
      </Button>
    </div>
  );
}
