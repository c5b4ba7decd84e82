// What a link can say about this screen. The hidden unit is `view.unit`, shared with the Train screen.
import { linkChoice, linkParam } from '../../state/link-param.ts';
import { SCOPE } from '../../state/session.ts';
import { STAGE_NAMES } from './slow-motion/stages.ts';

/** Leaves the choice of pixel to the engine, which takes the one whose weight has the largest gradient. */
export const ANY_PIXEL = -1;

export const tab = linkChoice(SCOPE, 'view.inspect', ['slow-motion', 'path', 'map', 'health']);
export const stageName = linkChoice(SCOPE, 'view.stage', STAGE_NAMES);
export const gibbsStep = linkParam(SCOPE, 'view.gibbs', 1, { kind: 'whole', min: 1, max: 1000 });
export const particle = linkParam(SCOPE, 'view.particle', 0, { kind: 'whole', min: 0, max: 63 });
export const selectedPixel = linkParam(SCOPE, 'view.pixel', ANY_PIXEL, { kind: 'whole', min: 0, max: 4095 });
export const chains = linkChoice(SCOPE, 'view.chains', ['training', 'frozen']);
