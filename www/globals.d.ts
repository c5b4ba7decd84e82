/** A fingerprint of the built assets, filled in by the build. */
declare const ASSET_VERSION: string;

/** Each asset's bytes with gzip and without, filled in by the build. */
declare const ASSET_SIZES: Record<string, { zipped: number; plain: number } | undefined>;

/** MathML markup. Only the build makes it, so it never holds a user's text. */
type MathMl = string & { readonly typeset: unique symbol };

/** Typeset by the build: see scripts/typeset.ts. */
declare function tex(source: TemplateStringsArray): MathMl;
