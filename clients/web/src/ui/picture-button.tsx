import type { ButtonHTMLAttributes } from "preact";

/** Shows a button with graphical `children`, and `label` as its accessible name. */
export function PictureButton({ label, children, ...attributes }: { label: string } & ButtonHTMLAttributes) {
  return (
    <button type="button" {...attributes}>
      <span class="visually-hidden">{label}</span>
      {children}
    </button>
  );
}
