/** What a user can say about their files. Whatever is left out is as the model's data had it, or is worked out from the files. */
export interface Corrections {
  /** Which of several files, arrays or folders holds the data. */
  part?: string;
  /** The values are one long list, to be cut into rows of this length; or `none`. */
  cut?: number | string;
  /** Each column is an example, and not each row. */
  columns?: boolean;
  /** Whether a table's first line names its columns. */
  header?: boolean;
  /** An empty cell is a 0. */
  blanks?: boolean;
  /** `28x28` (width first), or `none` for rows that are not pictures. Pictures are scaled to it. */
  shape?: string;
  /** `first`, `last`, `none`, a column's number from 1, its name, or one-hot columns such as `785-794`. */
  label?: string | number;
  /** The columns to leave out, by name or number with commas between them; or `none`. */
  ignore?: string | number;
  /** The values that mean fully off and fully on, such as `0..255`. */
  scale?: string;
  /** The same for the held-out part, if it has a scale of its own. */
  testScale?: string;
  /** In the file's own units: a value from this up is on. */
  threshold?: number | string;
  /** Swaps on and off. */
  invert?: boolean;
  /** Swaps each picture's rows and columns. */
  transpose?: boolean;
}
