import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Card, Side } from "../api";
import { CardPicker } from "../board/card-picker";
import { translate } from "../i18n";
import { getCardInfo } from "../service/info";
import { clearRpcError, runWithRetry } from "../service/rpc-error";
import { Button } from "../ui/buttons";
import { RadioGroup } from "../ui/fields";
import { Screen } from "../ui/screen";
import { CardField, canAddCard } from "./card-field";
import { createEmptyDealSetUp, createEmptyJoinSetUp, type TableState } from "./entries";
import { createSetUpForm, type EditableSetUp } from "./forms";

interface SetUpScreenProps {
  draft: TableState & { setUp: EditableSetUp };
  onChange: (changes: Partial<TableState>) => void;
  onSubmit: () => void;
  /** Defined if the table has started, so that the draft is an edit of it. */
  onCancel?: () => void;
  /** Further options, above the cards. */
  children?: ComponentChildren;
}

/** Edits the initial position of `draft`. */
export function SetUpScreen({ draft, onChange, onSubmit, onCancel, children }: SetUpScreenProps) {
  const saveForm = () => onChange({ setUp: form.encodeSetUp() });
  const form = createSetUpForm(draft.setUp, () => saveForm());
  const fields = form.groups.flatMap((group) => group.fields);
  // The draft of the other form is kept, so that switching forms loses no input.
  const [otherSetUp, setOtherSetUp] = useState<EditableSetUp>();

  // The picker replaces the selected card, or fills the selected field, or else the first that is not full.
  const [selection, setSelection] = useState<{ path: string; cardIndex?: number }>();
  const selectedField = fields.find(({ path }) => path === selection?.path);
  const selectedCard = selectedField?.cards[selection?.cardIndex ?? -1];
  const selectedIndex = selectedCard && selection?.cardIndex;
  const activeField =
    selectedField && (selectedCard || canAddCard(selectedField)) ? selectedField : fields.find(canAddCard);
  useEffect(() => {
    document.querySelector(".card-field.active")?.scrollIntoView({ block: "nearest" });
  }, [activeField?.path]);
  /** Puts `newCards` in place of the selected card, or else at the end of the active field. */
  const spliceCards = (...newCards: Card[]) => {
    activeField?.cards.splice(selectedIndex ?? activeField.cards.length, 1, ...newCards);
    setSelection(selection && { path: selection.path });
    saveForm();
  };
  const enteredCards = fields.flatMap(({ cards }) => cards);
  const hasCopiesLeft = (card: Card) =>
    card === selectedCard ||
    enteredCards.filter((enteredCard) => enteredCard === card).length < getCardInfo(card).copies;
  const isComplete =
    enteredCards.length > 0 &&
    fields.every((field) => field.requiredCount === undefined || !canAddCard(field));

  const isJoining = "join" in draft.setUp;
  const switchForm = () => {
    setOtherSetUp(draft.setUp);
    setSelection(undefined);
    onChange({ setUp: otherSetUp ?? (isJoining ? createEmptyDealSetUp() : createEmptyJoinSetUp()) });
  };
  const submitForm = () => {
    clearRpcError();
    runWithRetry(async () => {
      // Without the deck size, an omitted card would be counted as part of the deck. A table with entries is
      // exempt: it may come from a release without this field, and its initial deck size is now unknown.
      if (form.isDeckSizeMissing && !draft.entries.length) {
        document.querySelector<HTMLElement>(".form input[type=number]")?.focus();
        throw new Error(translate("deck_size_required"));
      }
      onSubmit();
    });
  };
  return (
    <Screen title={onCancel ? translate("set_up") : translate("real_table")} layout="form">
      <div class="form">
        <div class="panel">
          {draft.entries.length === 0 && (
            <RadioGroup
              label={translate("start_from")}
              value={isJoining}
              onChange={switchForm}
              options={[
                [false, translate("from_the_deal")],
                [true, translate("from_the_middle")],
              ]}
            />
          )}
          <RadioGroup
            label={isJoining ? translate("who_is_next") : translate("who_starts")}
            value={draft.first}
            onChange={(first) => onChange({ first })}
            options={[
              [Side.ME, translate("you")],
              [Side.OPPONENT, translate("opponent")],
            ]}
          />
          {children}
        </div>
        {form.groups.map(({ title, fields: groupFields, extraControls }) => (
          <section key={title} class="panel" aria-label={title}>
            {title && <h2>{title}</h2>}
            {groupFields.map((field) => (
              <CardField
                key={field.path}
                field={field}
                isActive={field === activeField}
                selectedIndex={selectedIndex}
                onSelect={(cardIndex) => setSelection({ path: field.path, cardIndex })}
              />
            ))}
            {extraControls}
          </section>
        ))}
      </div>
      <div class="bottom-bar">
        <div class="sheet-title">
          <p role="status">
            {activeField && (
              <small class="sentence muted">
                {selectedCard ? translate("tap_card_to_replace") : translate("tap_cards_for")}
              </small>
            )}
            {selectedCard ? getCardInfo(selectedCard).name : activeField?.label}
          </p>
          {selectedCard && <Button onClick={() => spliceCards()}>{translate("remove")}</Button>}
          {onCancel && !selectedCard && <Button onClick={onCancel}>{translate("cancel")}</Button>}
          <Button variant="primary" disabled={!isComplete} onClick={submitForm}>
            {onCancel ? translate("apply") : translate("start")}
          </Button>
        </div>
        {activeField && (
          <CardPicker
            label={translate("cards_to_pick")}
            cards={activeField.allowedCards}
            isEnabled={hasCopiesLeft}
            onPick={spliceCards}
          />
        )}
      </div>
    </Screen>
  );
}
