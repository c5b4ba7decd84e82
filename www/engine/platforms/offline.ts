import { readHeldAsset } from '../../keep/offline-file.ts';
import type { Platform } from '../platform.ts';
import { problemError } from '../problems.ts';
import { startBrowserWorker } from './browser.ts';

export const offlinePlatform: Platform = {
  startWorker: startBrowserWorker,
  async readAsset(name) {
    const bytes = await readHeldAsset(name);
    if (!bytes) throw problemError({ code: 'download-failed', name, reason: 'the offline file lacks it' });
    return bytes;
  },
};
