// Loads a screen's code, style sheet and texts when its route is first opened.
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { addCatalogue, translate } from "./i18n";
import { Button } from "./ui/buttons";
import { Screen } from "./ui/screen";

export interface OnDemandScreenProps {
  /** The segments of the route after the screen's name. */
  routeParameters: string[];
}

type ScreenComponent = ComponentType<OnDemandScreenProps>;

/** Returns the URL of the file `name` in the directory of this script's version. */
const getAssetUrl = (name: string) => new URL(name, import.meta.url).href;

/** Adds the style sheet at `href` to the document, and resolves once it is loaded. */
function loadStyleSheet(href: string): Promise<unknown> {
  return new Promise((onload, onerror) =>
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }),
    ),
  );
}

/** Returns a component that renders the default export of `importCode`. build.mjs must list `name`. */
export function createOnDemandScreen(
  name: string,
  importCode: () => Promise<{ default: ScreenComponent }>,
): ScreenComponent {
  const loadedComponent = signal<ScreenComponent>();
  async function loadScreen(): Promise<void> {
    const [code, catalogue] = await Promise.all([
      importCode(),
      import(getAssetUrl(`catalogues-${name}.js`)),
      loadStyleSheet(getAssetUrl(`style-${name}.css`)),
    ]);
    addCatalogue(catalogue.default);
    loadedComponent.value = code.default;
  }

  return function OnDemandScreen(props) {
    const LoadedScreen = loadedComponent.value;
    const [hasFailed, setHasFailed] = useState(false);
    useEffect(() => {
      if (!LoadedScreen) loadScreen().catch(() => setHasFailed(true));
    }, []);
    if (LoadedScreen) return <LoadedScreen {...props} />;
    if (!hasFailed) return <Screen title="Funjai" />;
    // A browser caches a failed import until the document is reloaded. A reload also applies an upgrade.
    return (
      <Screen title="Funjai">
        <div class="panel" role="alert">
          <p>{translate("screen_not_loaded")}</p>
          <Button variant="primary" onClick={() => location.reload()}>
            {translate("retry")}
          </Button>
        </div>
      </Screen>
    );
  };
}
