import { Art } from "./icon";

/** Shows a large navigation button with the illustration `art`. */
export function MenuCard({
  art,
  title,
  text,
  onClick,
}: {
  art: string;
  title: string;
  text: string;
  onClick: () => void;
}) {
  return (
    <button type="button" class="menu-card panel" onClick={onClick}>
      <Art name={art} />
      <span>
        <strong>{title}</strong>
        <small>{text}</small>
      </span>
    </button>
  );
}
