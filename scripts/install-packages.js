// Plain JavaScript, because it installs what runs the other scripts.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

// Vite needs these, and without this check would say so only after all of the Rust had compiled.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(`Building needs Node 22.12 or later, or Node 20 from 20.19 on. This is Node ${process.versions.node}.`);
  process.exit(1);
}

const stamp = 'node_modules/.installed-lockfile';
const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  console.log('Installing the npm packages in package-lock.json');
  // During `npm install --global`, this npm would inherit that setting and refuse to run.
  execSync('npm ci --include=dev --ignore-scripts --global=false', { stdio: 'inherit' });
  writeFileSync(stamp, wanted);
}
