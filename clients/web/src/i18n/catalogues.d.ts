declare module "funjai:catalogues" {
  /** The text of each language's startup catalogues, by language tag. `server/page.py` generates it. */
  const sources: Record<string, string>;
  export default sources;
}
