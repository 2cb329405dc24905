import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { formatDateTime, translate } from "../i18n";
import { IconButton } from "./buttons";
import { ConfirmSheet } from "./sheet";

interface SavedRowProps {
  link: string;
  time: number;
  badge: ComponentChildren;
  title: string;
  detail?: string;
  onDelete: () => void;
}

/** Shows a link to a stored game or table, and a delete button. `time` is in milliseconds since 1970. */
export function SavedRow({ link, time, badge, title, detail, onDelete }: SavedRowProps) {
  const [isConfirmOpen, setIsConfirmOpen] = useState(false);
  return (
    <li class="saved">
      <a href={link}>
        {badge}
        <span>
          <strong>{title}</strong>
          <small>{[formatDateTime(time), detail].filter(Boolean).join(" · ")}</small>
        </span>
      </a>
      <IconButton icon="trash" label={translate("delete")} onClick={() => setIsConfirmOpen(true)} />
      {isConfirmOpen && (
        <ConfirmSheet
          action={translate("delete")}
          question={translate("delete_question")}
          onConfirm={onDelete}
          onClose={() => setIsConfirmOpen(false)}
        />
      )}
    </li>
  );
}
