import { parseArgs, type ParseArgsConfig } from 'node:util';

/** Each file in commands/ exports one of these as its default, and is named after it. */
export interface Command {
  /** One line: how it is called. */
  usage: string;
  /** One line: what it does. */
  summary: string;
  /** Each option as it is written, with what it does. */
  options(): [string, string][];
  run(args: string[]): Promise<void>;
}

/** A mistake of the user's: one line, and exit status 2. */
export function usageError(message: string): Error {
  return Object.assign(new Error(message), { problem: { code: 'usage' } });
}

type Options = NonNullable<ParseArgsConfig['options']>;
type Parsed<T extends Options> = ReturnType<typeof parseArgs<{ options: T; allowPositionals: true }>>;

export function readFlags<T extends Options>(args: string[], options: T, positionals = 0): Parsed<T> {
  // Joined to its flag, a negative number reaches the range check, whose message is the useful one.
  const joined = args.flatMap((arg, index) => {
    const isFlagThenNegative = (at: number): boolean =>
      /^--[^=]+$/.test(args[at] ?? '') && /^-[\d.]/.test(args[at + 1] ?? '');
    if (isFlagThenNegative(index - 1)) return [];
    return [isFlagThenNegative(index) ? `${arg}=${args[index + 1]}` : arg];
  });
  let parsed: Parsed<T>;
  try {
    parsed = parseArgs({ args: joined, options, allowPositionals: true });
  } catch (error) {
    throw usageError(`${(error as Error).message.split(/\.\s/)[0]}; see --help`);
  }
  const extra = parsed.positionals[positionals];
  if (extra !== undefined) throw usageError(`did not expect "${extra}"; see --help`);
  return parsed;
}
