/** What settles a file whose arrays can be taken as a model in several ways. */
export interface ReadingHints {
  /** The number of one way, from 1, as the question lists them. */
  reading?: number | string | undefined;
  /** The length of the rows that the model is wanted for. It is asked for only if it is needed. */
  columns?: () => Promise<number | undefined> | number | undefined;
}
