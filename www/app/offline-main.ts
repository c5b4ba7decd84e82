import { choosePlatform } from '../engine/platform.ts';
import { offlinePlatform } from './offline-platform.ts';
import { startPage } from './start-page.ts';

choosePlatform(offlinePlatform);
void startPage();
