export interface DataHint {
  columns: number;
  conversion?: string | undefined;
}

/** What settles a file whose arrays can be taken as a model in several ways. */
export interface ReadingHints {
  /** The number of one way, as the question lists them. */
  reading?: number | string | undefined;
  /** The rows that the model is wanted for. They are asked about only if the model is another program's. */
  dataHint?: () => Promise<DataHint> | DataHint | undefined;
}
