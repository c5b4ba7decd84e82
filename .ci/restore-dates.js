// cargo goes by the files' dates, and in a fresh clone they are all new. This gives each file the date at which its
// present content was first seen, so that cargo compiles again just what differs from the last run.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [folder] = process.argv.slice(2);
const record = join(folder, 'dates.json');
const before = existsSync(record) ? JSON.parse(readFileSync(record, 'utf8')) : {};
const listed = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
  encoding: 'utf8',
});

const now = {};
for (const file of listed.split('\0').filter(existsSync)) {
  const hash = createHash('sha256').update(readFileSync(file)).digest('hex');
  now[file] = before[file]?.hash === hash ? before[file] : { hash, date: Date.now() / 1000 };
  utimesSync(file, now[file].date, now[file].date);
}
mkdirSync(folder, { recursive: true });
writeFileSync(record, JSON.stringify(now));
