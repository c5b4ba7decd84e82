// tsc asks for a new setting's words. These ask for its place on the page.
import { expect, test } from 'vitest';
import { settingSpecs } from '#engine';
import { OF_SETTINGS } from '../../www/state/screen-offer.ts';
import { GROUPS } from '../../www/ui/settings/more-settings.tsx';

const IN_THE_BAR = ['data', 'method', 'k', 'hidden', 'rate', 'batch', 'seed'];
const allSettings = () => settingSpecs().map(({ name }) => name);

test('every setting has one control: in the bar, or under More settings', () => {
  const placed = [...IN_THE_BAR, 'digits', ...Object.values(GROUPS).flat()];
  expect(placed.sort()).toEqual(allSettings().sort());
});

test('a link or a lesson can name the control of every setting', () => {
  expect(allSettings().filter((name) => !OF_SETTINGS.includes(name))).toEqual([]);
});
