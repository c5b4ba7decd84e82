/** A fingerprint of the built assets, filled in by the build. */
declare const ASSET_VERSION: string;

/** MathML markup. Only the build makes it, so it never holds a user's text. */
type MathMl = string & { readonly typeset: unique symbol };

/** Typeset by the build: see scripts/typeset.ts. */
declare function tex(source: TemplateStringsArray): MathMl;
