// Runs ESLint on each file, unless it has passed before together with everything that could change the verdict.
// ESLint's own cache looks at the file alone, and so misses a changed type or a new circle in what the file imports.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ESLint } from 'eslint';
import { fingerprints } from './lint-fingerprints.ts';
import { fail, outputOf } from './shell.ts';
import { CACHE } from './toolchain.ts';

const RECORD = join(CACHE, 'eslint.txt');
/** Enough for a few branches. */
const MAX_REMEMBERED = 10_000;
const SETTINGS = ['eslint.config.js', 'tsconfig.json', 'package.json', 'package-lock.json'];

const listed = outputOf('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
const files = listed?.split('\0').filter((file) => /\.([cm]?[jt]s|tsx)$/.test(file) && existsSync(file)) ?? [];
const ofSettings = SETTINGS.reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha256')).digest('hex');
const keys = fingerprints(files, ofSettings, (file) => (existsSync(file) ? readFileSync(file, 'utf8') : undefined));

const passed = new Set(existsSync(RECORD) ? readFileSync(RECORD, 'utf8').split('\n') : []);
const due = [...keys].filter(([, key]) => !passed.has(key)).map(([file]) => file);
const eslint = new ESLint({ warnIgnored: false, passOnNoPatterns: true });
// Without git's list of files, ESLint finds them itself.
const results = await eslint.lintFiles(files.length > 0 ? due : ['.']);

const faulty = new Set(results.filter(({ messages }) => messages.length > 0).map(({ filePath }) => filePath));
// The latest go last, so that the oldest are forgotten first.
for (const [file, key] of keys) {
  passed.delete(key);
  if (!faulty.has(resolve(file))) passed.add(key);
}
mkdirSync(dirname(RECORD), { recursive: true });
writeFileSync(RECORD, [...passed].slice(-MAX_REMEMBERED).join('\n'));

if (faulty.size > 0) fail(await (await eslint.loadFormatter()).format(results));
console.log(`Linted ${results.length} files. ${files.length - due.length} more had passed as they are.`);
