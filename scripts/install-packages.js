// Plain JavaScript, because it installs what runs the other scripts.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const stamp = 'node_modules/.installed-lockfile';
const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  console.log('Installing the npm packages in package-lock.json');
  // During `npm install --global`, this npm would inherit that setting and refuse to run.
  execSync('npm ci --include=dev --ignore-scripts --global=false', { stdio: 'inherit' });
  writeFileSync(stamp, wanted);
}
