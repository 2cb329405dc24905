/** Shows the symbol `icon-<name>` from icons.svg. */
export function Icon({ name }: { name: string }) {
  return (
    <svg class="icon" aria-hidden="true">
      <use href={`#icon-${name}`} />
    </svg>
  );
}

/** Shows the forest background from art.svg. */
export function Scenery() {
  return (
    <svg class="scenery" aria-hidden="true">
      <use href="#art-scenery" />
    </svg>
  );
}

/** Shows the symbol `art-<name>` from art.svg. */
export function Art({ name }: { name: string }) {
  return (
    <svg class="art" aria-hidden="true">
      <use href={`#art-${name}`} />
    </svg>
  );
}
