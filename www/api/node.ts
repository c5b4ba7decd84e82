import { choosePlatform } from '../engine/platform.ts';
import { nodePlatform } from '../engine/platforms/node.ts';

choosePlatform(nodePlatform);

export * from './index.ts';
