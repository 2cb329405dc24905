import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { translate } from "../i18n";
import { Button, IconButton } from "./buttons";
import { restoreFocus } from "./focus";

interface SheetProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

let lastOpener: HTMLElement | undefined;

/** Returns the ref of a dialog that opens modally on mount, and restores the focus on unmount. */
export function useModalDialog() {
  const dialogRef = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    // A dialog that replaces another one finds no focused element, and inherits that dialog's opener.
    if (document.activeElement !== document.body) lastOpener = document.activeElement as HTMLElement;
    const opener = lastOpener;
    dialogRef.current?.showModal();
    return () => queueMicrotask(() => restoreFocus(opener));
  }, []);
  return dialogRef;
}

/** Shows a modal dialog, which is a bottom sheet on a phone. */
export function Sheet({ title, onClose, children }: SheetProps) {
  const dialogRef = useModalDialog();
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog natively
    <dialog
      ref={dialogRef}
      aria-label={title}
      onClose={onClose}
      onClick={(event) => event.target === dialogRef.current && onClose()}
    >
      <div class="sheet">
        <div class="sheet-title">
          <h2 class="sentence">{title}</h2>
          <IconButton icon="close" label={translate("close")} onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

interface ConfirmSheetProps {
  action: string;
  question: string;
  onConfirm: () => void;
  onClose: () => void;
}

/** Asks `question`, with a cancel button and a confirm button labelled `action`. */
export function ConfirmSheet({ action, question, onConfirm, onClose }: ConfirmSheetProps) {
  const handleConfirm = () => {
    onClose();
    onConfirm();
  };
  return (
    <Sheet title={action} onClose={onClose}>
      <p>{question}</p>
      <div class="row">
        <Button onClick={onClose}>{translate("cancel")}</Button>
        <Button variant="danger" onClick={handleConfirm}>
          {action}
        </Button>
      </div>
    </Sheet>
  );
}
