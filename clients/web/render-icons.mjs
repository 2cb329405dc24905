// Renders the PNG icons. The WebAssembly build of resvg gives the same bytes on every platform.
import { readFile } from "node:fs/promises";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

const BACKGROUND_COLOR = "#517543";
// `scale` is the width of the artwork as a fraction of the icon's. A maskable icon is only guaranteed to show
// a centered circle of 80% of its width. The platform rounds the corners of the last two icons.
const ICONS = [
  { name: "icon-192.png", size: 192, scale: 0.74, cornerRadius: 22 },
  { name: "icon-512.png", size: 512, scale: 0.74, cornerRadius: 22 },
  { name: "icon-maskable-512.png", size: 512, scale: 0.62, cornerRadius: 0 },
  { name: "apple-touch-icon.png", size: 180, scale: 0.74, cornerRadius: 0 },
];

/** Returns the file name and PNG bytes of each icon for `artwork`, an SVG with a 100 by 100 viewBox. */
export async function renderIcons(artwork) {
  await initWasm(readFile(new URL(import.meta.resolve("@resvg/resvg-wasm/index_bg.wasm"))));
  return ICONS.map(({ name, size, scale, cornerRadius }) => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
      <rect width="100" height="100" rx="${cornerRadius}" fill="${BACKGROUND_COLOR}"/>
      <g transform="translate(50 50) scale(${scale}) translate(-50 -50)">${artwork}</g>
    </svg>`;
    return [name, new Resvg(svg, { fitTo: { mode: "width", value: size } }).render().asPng()];
  });
}
