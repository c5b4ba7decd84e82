// Works round a fault of npm 10 and 11 (https://github.com/npm/cli/issues/3692).
//
// In `npm install --global git+…`, npm prepares a temporary clone by running a second `npm install` there. That one
// inherits --global, and so replaces the package's new folder with a link to the clone. The first npm then unpacks the
// package through the link, deletes the clone, and reports success.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

/** Puts the empty folder back. A link to a real checkout, as `npm link` makes, is left alone. */
export function undoLinkToTemporaryClone() {
  const { npm_config_global_prefix: prefix, npm_package_name: name } = process.env;
  const here = realpathSync('.');
  if (!prefix || !name || !basename(here).startsWith('git-clone')) return;

  const folder = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (existsSync(folder) && lstatSync(folder).isSymbolicLink() && realpathSync(folder) === here) {
    unlinkSync(folder);
    mkdirSync(folder);
  }
}
