import { useState } from "preact/hooks";
import { Card, type CardCounts } from "../api";
import { CardFace } from "../board/card";
import { CardLegend } from "../board/card-details";
import { translate } from "../i18n";
import { capitalize, gameInfo, getTerm } from "../service/info";
import { RadioGroup } from "../ui/fields";
import { Screen } from "../ui/screen";
import { Sheet } from "../ui/sheet";
import { LessonArt } from "./lesson-art";

const COUNT_CATEGORIES = ["possible", "seen", "gone"] as const;

/** Lists every card and, if `counts` is given, how many copies are possible, seen and gone. */
function CardList({ counts }: { counts?: CardCounts }) {
  return (
    <ul class="reference">
      {gameInfo.value.cards.map(({ card, name, description, copies }, i) => (
        <li key={card} class="card-details">
          <CardFace card={card} />
          <div>
            <strong>{capitalize(name)}</strong>{" "}
            <span class="muted">{translate("card_count", { count: copies })}</span>
            <p>{description}</p>
            {counts && (
              <p class="counts">
                {COUNT_CATEGORIES.map((category) => (
                  <span key={category} class={category}>
                    {getTerm(category)} <b>{counts[category][i]}</b>
                  </span>
                ))}
              </p>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}

function RuleList() {
  return (
    <ul class="reference rules">
      {gameInfo.value.lessons.map(({ topic, title, text }) => (
        <li key={topic}>
          <LessonArt topic={topic} />
          <div>
            <h2>{title}</h2>
            <p>{text}</p>
          </div>
        </li>
      ))}
    </ul>
  );
}

/** Shows the rules and the card list as two tabs. */
function Reference({ counts, initialTab }: { counts?: CardCounts; initialTab: "cards" | "rules" }) {
  const [tab, setTab] = useState(initialTab);
  return (
    <>
      <RadioGroup
        label={translate("show")}
        value={tab}
        onChange={setTab}
        options={[
          ["rules", translate("rules")],
          ["cards", translate("cards")],
        ]}
      />
      {tab === "cards" && <CardLegend card={Card.CHANTERELLE} />}
      {tab === "cards" ? <CardList counts={counts} /> : <RuleList />}
    </>
  );
}

/** Shows the card list with the `counts` of the current game, and the rules, in a dialog. */
export function ReferenceSheet({ counts, onClose }: { counts?: CardCounts; onClose: () => void }) {
  return (
    <Sheet title={translate("reference")} onClose={onClose}>
      <Reference counts={counts} initialTab="cards" />
    </Sheet>
  );
}

/** Shows the rules and the card list outside a game. */
export function ReferenceScreen() {
  return (
    <Screen title={translate("reference")}>
      <div class="panel">
        <Reference initialTab="rules" />
      </div>
    </Screen>
  );
}
