import { useId } from "preact/hooks";
import { translate } from "../i18n";

interface RadioGroupProps<T> {
  label: string;
  value: T;
  options: [T, string][];
  onChange: (value: T) => void;
}

/** Shows a radio button for each of `options`, which are pairs of a value and its text. */
export function RadioGroup<T>({ label, value, options, onChange }: RadioGroupProps<T>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div>
        {options.map(([option, text]) => (
          <label key={text}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

/** Shows a labelled checkbox. */
export function Switch({ label, value, onChange }: FieldProps<boolean>) {
  return (
    <label class="field">
      {label}
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
    </label>
  );
}

/** Shows the non-negative integer `value` with decrement and increment buttons. */
export function Stepper({ label, value, onChange }: FieldProps<number>) {
  return (
    <div class="field stepper" data-repeats>
      <span>{label}</span>
      <button
        type="button"
        aria-label={translate("decrement", { name: label })}
        onClick={() => onChange(Math.max(0, value - 1))}
      >
        −
      </button>
      <output aria-label={label}>{value}</output>
      <button
        type="button"
        aria-label={translate("increment", { name: label })}
        onClick={() => onChange(value + 1)}
      >
        +
      </button>
    </div>
  );
}
