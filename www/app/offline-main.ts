import { choosePlatform } from '../engine/platform.ts';
import { startBrowserWorker } from '../engine/platforms/browser.ts';
import { OfflineFile } from './offline-file.ts';
import { startPage } from './start-page.ts';

const offline = new OfflineFile();
choosePlatform({
  cores: navigator.hardwareConcurrency,
  startWorker: startBrowserWorker,
  readAsset: (name) => offline.readAsset(name),
});
void startPage(offline);
