// Builds page/, which is committed so that installing Funjai needs no Node.
import { readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";
import { renderIcons } from "./render-icons.mjs";

// The server generates this module from its catalogue files, so a new language needs no new build.
const externalCatalogues = {
  name: "external-catalogues",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^funjai:catalogues$/ }, () => ({ path: "./catalogues.js", external: true })),
};

// Each has `src/NAME/style.css` and `locales/*/page-NAME.ftl`, which `src/on-demand.tsx` loads with its code.
const ON_DEMAND_SCREENS = ["analysis", "two-players"];
const COMMON_OPTIONS = {
  outdir: "page",
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  legalComments: "none",
  target: ["chrome111", "firefox121", "safari16.4"],
};

await rm("page", { recursive: true, force: true });
const { metafile } = await build({
  ...COMMON_OPTIONS,
  entryPoints: {
    app: "src/main.tsx",
    style: "src/style/index.css",
    ...Object.fromEntries(ON_DEMAND_SCREENS.map((name) => [`style-${name}`, `src/${name}/style.css`])),
  },
  splitting: true,
  plugins: [externalCatalogues],
  metafile: true,
});
const assetNames = [
  ...Object.keys(metafile.outputs).map((path) => basename(path)),
  "catalogues.js",
  ...ON_DEMAND_SCREENS.map((name) => `catalogues-${name}.js`),
];
await build({
  ...COMMON_OPTIONS,
  entryPoints: ["worker/service-worker.ts"],
  define: { ASSET_NAMES: JSON.stringify(assetNames.sort()) },
});

const readText = (path) => readFile(path, "utf8");
const sprites = (await readText("src/art.svg")) + (await readText("src/icons.svg"));
// Without these links the browser would request the static imports only after it has received app.js.
const preloadLinks = metafile.outputs["page/app.js"].imports
  .filter(({ kind, external }) => kind === "import-statement" && !external)
  .map(({ path }) => `<link rel="modulepreload" href="__PAGE_VERSION__/${basename(path)}">`);
const template = await readText("src/index.html");
await writeFile(
  "page/index.html",
  template.replace("<!-- sprites -->", sprites).replace("</head>", `${preloadLinks.join("\n")}\n</head>`),
);
await writeFile("page/manifest.webmanifest", await readText("src/install/manifest.json"));
const icon = await readText("src/icon.svg");
await writeFile("page/icon.svg", icon);
for (const [name, content] of await renderIcons(icon)) await writeFile(`page/${name}`, content);

// The bundled libraries' licences require their notices to be distributed with the code.
const packageDirectories = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const notices = [...new Set(packageDirectories)].sort().map(async (directory) => {
  const { name, version, license } = JSON.parse(await readText(`${directory}/package.json`));
  const text = await Promise.any(
    ["LICENSE", "LICENSE.md"].map((file) => readText(`${directory}/${file}`)),
  ).catch(() => "");
  return `${name} ${version}: ${license}\n\n${text}`.trim();
});
await writeFile("page/licenses.txt", `${(await Promise.all(notices)).join("\n\n----\n\n")}\n`);
