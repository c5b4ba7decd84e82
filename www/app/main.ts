import { choosePlatform } from '../engine/platform.ts';
import { browserPlatform } from '../engine/platforms/browser.ts';
import { Downloads } from '../state/downloads.ts';
import { showDownloads } from './downloads.ts';
import { startPage } from './start-page.ts';

const downloads = new Downloads(ASSET_SIZES);
const browser = browserPlatform(new URL('assets/', document.baseURI), downloads.receive);
choosePlatform({ ...browser, readAsset: (name) => downloads.track(name, browser.readAsset(name)) });
showDownloads(downloads);
void startPage();
