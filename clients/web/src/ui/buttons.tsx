import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { buildHref } from "../route";
import { clearRpcError, runWithRetry } from "../service/rpc-error";
import { Icon } from "./icon";

interface ButtonProps {
  onClick: () => void;
  children: ComponentChildren;
  variant?: "primary" | "danger" | "tool";
  icon?: string;
  disabled?: boolean;
  pressed?: boolean;
  /** Takes the focus on mount, for a button that replaces the focused one. */
  autoFocus?: boolean;
  /** Whether each of several quick taps counts. */
  repeats?: boolean;
}

/**
 * Shows a text button. `disabled` sets `aria-disabled`, because a natively disabled button loses the focus.
 */
export function Button(props: ButtonProps) {
  const { onClick, children, variant, icon, disabled, pressed, autoFocus, repeats } = props;
  const buttonRef = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (autoFocus) buttonRef.current?.focus({ preventScroll: true });
  }, []);
  return (
    <button
      ref={buttonRef}
      type="button"
      class={`button ${variant ?? ""}`}
      aria-disabled={disabled}
      aria-pressed={pressed}
      data-repeats={repeats}
      onClick={() => disabled || onClick()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

type LinkButtonProps = Pick<ButtonProps, "children" | "variant" | "icon"> & { path: (string | number)[] };

/** Shows a link to the route `path` in the style of a button. */
export function LinkButton({ path, children, variant, icon }: LinkButtonProps) {
  return (
    <a class={`button ${variant ?? ""}`} href={buildHref(...path)}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}

/** Shows a button with only `icon`, and `label` as its accessible name. */
export function IconButton({ icon, label, onClick }: { icon: string; label: string; onClick: () => void }) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

/** Shows a JSON file picker. An error thrown by `onFile` appears in the error banner. */
export function FileButton({ label, onFile }: { label: string; onFile: (file: File) => Promise<void> }) {
  const handleChange = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    clearRpcError();
    if (file) runWithRetry(() => onFile(file));
    input.value = ""; // Resets the input, so that the same file can be selected again.
  };
  return (
    <label class="button">
      <Icon name="open" />
      {label}
      <input
        class="visually-hidden"
        type="file"
        accept=".json,application/json"
        onChange={(event) => handleChange(event.currentTarget)}
      />
    </label>
  );
}
