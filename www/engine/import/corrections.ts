/** What a user can say about their files. Whatever is left out is worked out from the files. */
export interface Corrections {
  /** Which of several files, arrays or folders holds the data. */
  part?: string;
  /** `28x28` (width first), or `none` for rows that are not pictures. Pictures are scaled to it. */
  shape?: string;
  /** `first`, `last`, `none`, a column's number from 1, or its name. */
  label?: string | number;
  /** In the file's own units: a value from this up is on. */
  threshold?: number | string;
  /** Swaps on and off. */
  invert?: boolean;
  /** Swaps each picture's rows and columns. */
  transpose?: boolean;
}
