// The web app manifest and the service worker, which make the page an installable app.
import { accessToken, buildStartFragment } from "../storage/access-token";
import manifest from "./manifest.json";

declare global {
  interface Navigator {
    /** Defined only in Apple's WebKit: whether the page runs as an installed app. */
    standalone?: boolean;
  }
  interface Window {
    trustedTypes?: {
      createPolicy<Rules>(name: string, rules: Rules): Rules;
    };
  }
}

/** The access token in the linked manifest. Undefined unless an app installed from here needs one. */
let manifestToken: string | undefined;

/** Returns a blob URL of the manifest with `token` in `start_url`. The server never sees this manifest. */
function createManifestUrl(token: string): string {
  // A blob URL cannot be the base of a relative URL.
  const resolveUrl = (url: string) => new URL(url, location.href).href;
  const content = {
    ...manifest,
    start_url: resolveUrl(manifest.start_url + buildStartFragment(token)),
    scope: resolveUrl(manifest.scope),
    icons: manifest.icons.map((icon) => ({ ...icon, src: resolveUrl(icon.src) })),
  };
  return URL.createObjectURL(new Blob([JSON.stringify(content)], { type: "application/manifest+json" }));
}

/**
 * Links the manifest. WebKit gives an installed app separate storage, so there `start_url` carries the token.
 * WebKit also reads only the first manifest of a document, so index.html must not link one.
 */
function linkManifest(): void {
  if (navigator.standalone === false) manifestToken = accessToken.value;
  const link = document.createElement("link");
  link.rel = "manifest";
  link.href = manifestToken ? createManifestUrl(manifestToken) : "manifest.webmanifest";
  document.head.append(link);
}

/** Returns whether the access token has changed since the manifest was linked, which needs a reload. */
export const isManifestStale = () => manifestToken !== undefined && manifestToken !== accessToken.value;

async function registerServiceWorker(): Promise<void> {
  const rules = { createScriptURL: (_input: string) => "service-worker.js" };
  const policy = window.trustedTypes?.createPolicy("service-worker", rules) ?? rules;
  await navigator.serviceWorker.register(policy.createScriptURL(""));
}

/** Makes the page installable. Does nothing over plain HTTP, except on localhost. */
export function enableInstallation(): void {
  if (!isSecureContext) return;
  linkManifest();
  // Registration fails with an untrusted certificate or blocked storage. The page works without a worker.
  registerServiceWorker().catch(() => {});
}
