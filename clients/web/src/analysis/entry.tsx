import { translate } from "../i18n";
import { navigate } from "../route";
import { MenuCard } from "../ui/menu-card";

/** Shows the home screen's link to the analysis board. */
export function AnalysisEntry() {
  return (
    <MenuCard
      art="birch_bolete"
      title={translate("analysis_board")}
      text={translate("analysis_board_text")}
      onClick={() => navigate("analysis")}
    />
  );
}
