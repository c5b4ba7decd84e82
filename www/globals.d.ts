/** A fingerprint of the built assets, filled in by the build. */
declare const ASSET_VERSION: string;

/** Each asset's bytes with gzip and without, filled in by the build. */
declare const ASSET_SIZES: Record<string, { zipped: number; plain: number } | undefined>;

/** MathML markup. The build makes it, or else it has been sanitized. */
type MathMl = string & { readonly typeset: unique symbol };

/** Typeset by the build: see scripts/typeset.ts. */
declare function tex(source: TemplateStringsArray): MathMl;
