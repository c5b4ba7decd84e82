import { choosePlatform } from '../engine/platform.ts';
import { browserPlatform } from '../engine/platforms/browser.ts';
import { startPage } from './start-page.ts';

choosePlatform(browserPlatform(new URL('assets/', document.baseURI)));
void startPage();
