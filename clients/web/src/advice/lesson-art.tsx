import { Art } from "../ui/icon";

const ART_NAME_BY_TOPIC: Record<string, string> = {
  take: "chanterelle",
  decay: "tree_ear",
  cook: "butter",
  sell: "stick",
  pan: "pan",
  hand: "honey_fungus",
  basket: "basket",
  moon: "moon",
  fly_agaric: "fly_agaric",
  end: "morel",
};

/** Shows the illustration of the lesson on `topic`. */
export function LessonArt({ topic }: { topic: string }) {
  return <Art name={ART_NAME_BY_TOPIC[topic] ?? "porcini"} />;
}
