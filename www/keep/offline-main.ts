import { choosePlatform } from '../engine/platform.ts';
import { offlinePlatform } from '../engine/platforms/offline.ts';
import { startPage } from '../start-page.ts';

choosePlatform(offlinePlatform);
void startPage();
