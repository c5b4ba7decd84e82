// npm runs this before packing, when installing from git, and after `npm ci` in a checkout. The last needs no build,
// since `npm start` and `npm test` make their own.
import { execSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { undoLinkToTemporaryClone } from './global-install.js';

const { npm_command: command = '', npm_config_local_prefix: project = '.' } = process.env;
const isPacking = ['pack', 'publish'].includes(command);
const isForAnotherProject = realpathSync(project) !== realpathSync('.');

if (isForAnotherProject) undoLinkToTemporaryClone();

// npm 10 runs `prepare` even when told to ignore scripts.
if ((isPacking || isForAnotherProject) && process.env.npm_config_ignore_scripts !== 'true') {
  // `npm pack` prints the tarball's name, which the build's output must not get mixed with.
  execSync('npm run build', { stdio: ['ignore', process.stderr, process.stderr] });
}
