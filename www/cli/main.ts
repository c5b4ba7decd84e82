import { version } from '../../package.json';
import { choosePlatform } from '../engine/platform.ts';
import { nodePlatform } from '../engine/platforms/node.ts';
import { hasProblem } from '../engine/problems.ts';
import { loadEngine } from '../engine/wasm.ts';
import { usageError, type Command } from './command.ts';
import { print, surviveClosedStreams, tell } from './terminal.ts';

const commands = import.meta.glob<Command>('./commands/*.ts', { eager: true, import: 'default' });

async function dispatch(args: string[]): Promise<void> {
  if (args[0] === '--version') return print(version);
  const name = args[0]?.startsWith('-') ? undefined : args[0];
  const command = commands[`./commands/${name ?? 'serve'}.ts`];
  if (!command) throw usageError(`there is no command called "${name}"; see --help`);
  choosePlatform(nodePlatform);
  await loadEngine();
  if (args.includes('--help') || args.includes('-h')) {
    return print(...(name ? [command] : Object.values(commands)).flatMap((each) => ['', ...each.help()]).slice(1));
  }
  await command.run(args.slice(name ? 1 : 0));
}

/** Runs one command. If it fails, this says why and gives the exit status. */
export async function main(args: string[]): Promise<number | undefined> {
  try {
    await dispatch(args);
    return undefined;
  } catch (error) {
    tell(error instanceof Error ? error.message : String(error));
    return hasProblem(error) ? 2 : 1;
  }
}

export async function runAsProgram(): Promise<void> {
  surviveClosedStreams();
  const failure = await main(process.argv.slice(2));
  if (failure) process.exit(failure);
}
