import { readHeldAsset } from './offline-file.ts';
import type { Platform } from '../engine/platform.ts';
import { problemError } from '../engine/problems.ts';
import { startBrowserWorker } from '../engine/platforms/browser.ts';

export const offlinePlatform: Platform = {
  startWorker: startBrowserWorker,
  async readAsset(name) {
    const bytes = await readHeldAsset(name);
    if (!bytes) throw problemError({ code: 'download-failed', name, reason: 'the offline file lacks it' });
    return bytes;
  },
};
