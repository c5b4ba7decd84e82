import { choosePlatform } from '../engine/platform.ts';
import { browserPlatform } from '../engine/platforms/browser.ts';

choosePlatform(browserPlatform(new URL(/* @vite-ignore */ '../assets/', import.meta.url)));

export * from './index.ts';
