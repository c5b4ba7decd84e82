import { settingSpecs, type SettingRange } from '#engine';
import { linkParam } from '../../state/link-param.ts';
import { SCOPE } from '../../state/session.ts';

const hidden = settingSpecs().find(({ name }) => name === 'hidden')?.range as Extract<SettingRange, { kind: 'whole' }>;

/** Hidden units are numbered from 0, as the rows of W are in a model file. */
export const selectedUnit = linkParam(SCOPE, 'view.unit', 0, { kind: 'whole', min: 0, max: hidden.max - 1 });
