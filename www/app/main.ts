import { choosePlatform } from '../engine/platform.ts';
import { browserPlatform } from '../engine/platforms/browser.ts';
import { Downloads } from '../state/downloads.ts';
import { showDownloads } from './downloads.ts';
import { besidePage } from './outwards.ts';
import { withPrefetching } from './prefetching.ts';
import { startPage } from './start-page.ts';

const downloads = new Downloads(ASSET_SIZES);
const assets = besidePage('assets/');
const [watched, quiet] = [browserPlatform(assets, downloads.receive), browserPlatform(assets)];
const readAsset = withPrefetching(
  Object.keys(ASSET_SIZES),
  (name) => downloads.track(name, watched.readAsset(name)),
  (name) => quiet.readAsset(name),
);
choosePlatform({ ...quiet, readAsset });
showDownloads(downloads);
void startPage();
