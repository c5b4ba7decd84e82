// A command declares each of its flags once. The parser and the help both follow from that.
import { parseArgs, type ParseArgsConfig } from 'node:util';

/** What the help calls a flag's value, or `SWITCH` if it takes none; and what the flag does. */
export type Flag = readonly [value: string | typeof SWITCH, about: string];
export const SWITCH = false;

export type Values<Flags extends Record<string, Flag>> = {
  [Name in keyof Flags]?: Flags[Name][0] extends string ? string : boolean;
};

interface Definition<Flags extends Record<string, Flag>> {
  /** One line: how it is called. */
  usage: string;
  /** One line: what it does. */
  summary: string;
  /** A function, since the engine must be loaded to list the settings. */
  flags(): Flags;
  /** How many arguments it takes beside its flags. */
  positionals?: number;
  run(values: Values<Flags>, positionals: string[]): Promise<void>;
}

/** Each file in commands/ exports one of these as its default, and is named after it. */
export interface Command {
  help(): string[];
  run(args: string[]): Promise<void>;
}

/** A mistake of the user's: one line, and exit status 2. */
export function usageError(message: string): Error {
  return Object.assign(new Error(message), { problem: { code: 'usage' } });
}

export function defineCommand<const Flags extends Record<string, Flag>>(command: Definition<Flags>): Command {
  return {
    help() {
      const flags = Object.entries(command.flags());
      const written = flags.map(([name, [value]]) => (value ? `--${name} ${value}` : `--${name}`));
      const width = Math.max(...written.map(({ length }) => length));
      const lines = flags.map(([, [, about]], index) => `    ${written[index]?.padEnd(width)}  ${about}`);
      return [command.usage, `  ${command.summary}`, ...lines];
    },
    async run(args) {
      const { values, positionals } = parse(args, command.flags());
      const extra = positionals[command.positionals ?? 0];
      if (extra !== undefined) throw usageError(`did not expect "${extra}"; see --help`);
      await command.run(values, positionals);
    },
  };
}

function parse(args: string[], flags: Record<string, Flag>): { values: object; positionals: string[] } {
  const options: ParseArgsConfig['options'] = {};
  for (const [name, [value]] of Object.entries(flags)) options[name] = { type: value ? 'string' : 'boolean' };
  // Joined to its flag, a negative number reaches the range check, whose message is the useful one.
  const takesNext = (at: number): boolean =>
    /^--[^=]+$/.test(args[at] ?? '') && /^(-[\d.]|(true|false)$)/.test(args[at + 1] ?? '');
  const joined = args.flatMap((arg, index) => {
    if (takesNext(index - 1)) return [];
    return [takesNext(index) ? `${arg}=${args[index + 1]}` : arg];
  });
  // A switch can also be told true or false, to undo what a model remembers.
  const stated: Record<string, boolean> = {};
  const others = joined.filter((arg) => {
    const [, name = '', word] = /^--(.+)=(true|false)$/.exec(arg) ?? [];
    if (flags[name]?.[0] === SWITCH) stated[name] = word === 'true';
    return flags[name]?.[0] !== SWITCH;
  });
  try {
    const { values, positionals } = parseArgs({ args: others, options, allowPositionals: true });
    return { values: { ...values, ...stated }, positionals };
  } catch (error) {
    throw usageError(`${(error as Error).message.split(/\.\s/)[0]}; see --help`);
  }
}
