// Installs the last commit from its git URL and uses it. That builds everything afresh, so `npm test` leaves it out.
import { pathToFileURL } from 'node:url';
import { checkInstalled } from '../end-to-end/installing.js';

await checkInstalled((_, run) => run(`npm install --no-audit --allow-git=root "git+${pathToFileURL('.').href}#HEAD"`));
console.log('Installed from git, rbm-lab trains, serves and imports.');
