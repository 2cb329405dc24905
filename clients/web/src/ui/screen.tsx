import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { SettingsSheet } from "../home/settings";
import { translate } from "../i18n";
import { buildHref } from "../route";
import { clearRpcError, rpcError } from "../service/rpc-error";
import { Button, IconButton, LinkButton } from "./buttons";
import { ErrorBanner } from "./error-banner";
import { restoreFocus } from "./focus";
import { Art, Icon } from "./icon";
import { LanguageSwitch } from "./language-switch";
import { WaitingIndicator } from "./waiting-indicator";

/** The screen that the header's back link opens. */
export interface ParentLink {
  label: string;
  path: string[];
}

interface ScreenProps {
  /** Undefined on the home screen. */
  title?: string;
  /** Default: the home screen. */
  parent?: ParentLink;
  layout?: "page" | "board" | "form";
  children?: ComponentChildren;
}

/** Shows that a screen is loading or, once the service has rejected its request, the cause and a way out. */
function Placeholder({ isFirstLoad }: { isFirstLoad: boolean }) {
  const [rejection, setRejection] = useState("");
  const error = rpcError.value;
  useLayoutEffect(() => {
    if (error?.kind !== "rejected") return;
    setRejection(error.message);
    clearRpcError();
  }, [error]);
  if (rejection)
    return (
      <div class="panel load-failure" role="alert">
        <p>{rejection}</p>
        <div class="row">
          <LinkButton path={[]}>{translate("home")}</LinkButton>
          <Button onClick={() => location.reload()}>{translate("retry")}</Button>
        </div>
      </div>
    );
  return (
    <p class="loading" hidden={error !== undefined}>
      <Art name="porcini" />
      {translate("loading")}
      {isFirstLoad && <small>{translate("first_start")}</small>}
    </p>
  );
}

/** Renders the header, the error banner and `children`, or a loading indicator if there are no children. */
export function Screen({ title, parent, layout = "page", children }: ScreenProps) {
  const { label: parentLabel, path: parentPath } = parent ?? { label: translate("home"), path: [] };
  const [isSettingsOpen, setIsSettingsOpen] = useState(false);
  const headingRef = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    headingRef.current?.focus();
  }, []);
  useEffect(() => {
    document.title = title ? `${title} · Funjai` : "Funjai";
  }, [title]);
  return (
    <div class={`screen as-${layout}`}>
      <header>
        {title && (
          <a class="icon-button" href={buildHref(...parentPath)} aria-label={parentLabel} title={parentLabel}>
            <Icon name="back" />
          </a>
        )}
        <h1 ref={headingRef} tabIndex={-1} class={title ? "" : "brand"}>
          {title ?? "Funjai"}
        </h1>
        <LanguageSwitch />
        <IconButton icon="settings" label={translate("settings")} onClick={() => setIsSettingsOpen(true)} />
      </header>
      <main>
        {isSettingsOpen ? <SettingsSheet onClose={() => setIsSettingsOpen(false)} /> : <ErrorBanner />}
        <WaitingIndicator />
        {children ?? <Placeholder isFirstLoad={!title} />}
      </main>
    </div>
  );
}

/** Reports an unknown route or id. */
export function NotFoundScreen() {
  return (
    <Screen title={translate("not_found")}>
      <p class="panel">{translate("not_found_text")}</p>
    </Screen>
  );
}

interface BoardLayoutProps {
  board: ComponentChildren;
  tools: ComponentChildren;
  /** The side panel scrolls to its top whenever this value changes. */
  scrollResetKey?: unknown;
  children: ComponentChildren;
}

/** Lays out `board`, a side panel with `children`, and a toolbar with `tools`. */
export function BoardLayout({ board, tools, scrollResetKey, children }: BoardLayoutProps) {
  const sidePanelRef = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    sidePanelRef.current?.scrollTo(0, 0);
  }, [scrollResetKey]);
  // Removing the focused button drops the keyboard focus, so it is moved to the likeliest next control.
  useEffect(() => {
    if (document.activeElement === document.body) restoreFocus();
  });
  return (
    <>
      {board}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section ref={sidePanelRef} class="side" tabIndex={0} aria-label={translate("side_panel")}>
        {children}
      </section>
      <div class="tools">{tools}</div>
    </>
  );
}
