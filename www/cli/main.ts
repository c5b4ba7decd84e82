import { version } from '../../package.json';
import { choosePlatform } from '../engine/platform.ts';
import { nodePlatform } from '../engine/platforms/node.ts';
import { hasProblem } from '../engine/problems.ts';
import { loadEngine } from '../engine/wasm.ts';
import { usageError, type Command } from './command.ts';
import { printable } from './data-flags.ts';

const commands = import.meta.glob<Command>('./commands/*.ts', { eager: true, import: 'default' });

function helpFor(shown: Command[]): string {
  const section = (command: Command): string => {
    const options = command.options();
    const width = Math.max(...options.map(([flag]) => flag.length));
    const lines = options.map(([flag, about]) => `    ${flag.padEnd(width)}  ${about}`);
    return [command.usage, `  ${command.summary}`, ...lines].join('\n');
  };
  return shown.map(section).join('\n\n');
}

async function main(args: string[]): Promise<void> {
  if (args[0] === '--version') return console.log(version);
  const name = args[0]?.startsWith('-') ? undefined : args[0];
  const command = commands[`./commands/${name ?? 'serve'}.ts`];
  if (!command) throw usageError(`there is no command called "${name}"; see --help`);
  choosePlatform(nodePlatform);
  await loadEngine();
  if (args.includes('--help') || args.includes('-h')) {
    return console.log(helpFor(name ? [command] : Object.values(commands)));
  }
  await command.run(args.slice(name ? 1 : 0));
}

// A reader such as `head` may stop early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

main(process.argv.slice(2)).catch((error: unknown) => {
  const message = error instanceof Error ? error.message : String(error);
  console.error(`rbm-lab: ${printable(message)}`);
  process.exit(hasProblem(error) ? 2 : 1);
});
