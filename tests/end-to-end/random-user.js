// A seeded user who presses whatever the page offers.
import { drop } from './keeping.js';

const FILES = ['read/label-first.csv', 'read/uint8.npy', 'read/spins.txt', 'refuse/row-3-is-short.csv'].map(
  (name) => `tests/fixtures/inputs/${name}`,
);
const TYPED = ['1', '2', '3', '5', '7', '12', '20', '0.05', '0.5', '0', 'all', '-1', '1e99', '', '<b>七', '$x^$'];
const KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'PageDown', 'PageUp', 'Escape', 'Tab', 'Enter', ' '];

/** Marsaglia's xorshift: numbers from 0 to 1. */
function randomFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return () => {
    for (const shift of [13, -17, 5]) state ^= shift > 0 ? state << shift : state >>> -shift;
    return (state >>> 0) / 2 ** 32;
  };
}

/** Runs in the page. Picks a control by `share`, and brings it into view. */
function findControl([share, staysInSheet]) {
  const sheet = document.querySelector('dialog[open]') ?? document.querySelector(':popover-open');
  const controls =
    'button, select, input, textarea, summary, main a[href^="#"], [role=button], [tabindex="0"], canvas, svg[role]';
  // What moves the run comes up most, and what only costs time least.
  const weights = [
    // Runs must never be lost, so this user does not throw any away.
    ['.kept-run > .quiet', 0],
    ['[data-part=play], [data-part=step], .timeline input, dialog .primary, .notice .primary', 8],
    ['[data-part=picture], [download], .top-bar-tools > button, canvas', 0.3],
    ['.tabs input, [data-part=layers], .popover button', 2],
    ['*', 1],
  ];
  const offered = [...(sheet && staysInSheet ? sheet : document).querySelectorAll(controls)]
    .filter(
      (control) => !control.disabled && control.checkVisibility() && !control.closest('body:has(dialog[open]) #app'),
    )
    .map((control) => ({ control, weight: weights.find(([selector]) => control.matches(selector))[1] }));
  let left = share * offered.reduce((sum, { weight }) => sum + weight, 0);
  const control = offered.find(({ weight }) => (left -= weight) <= 0)?.control;
  if (!control) return undefined;
  control.scrollIntoView({ block: 'nearest' });
  const kind = control.matches('select')
    ? 'select'
    : control.matches('input')
      ? control.type
      : control.localName.replace('textarea', 'text');
  if (kind === 'select' || kind === 'text') control.focus();
  const name = control.ariaLabel ?? control.labels?.[0]?.textContent ?? control.textContent;
  const part = control.closest('[data-part]')?.dataset.part;
  return { kind, name: `${part}: ${name.slice(0, 40)}`, box: control.getBoundingClientRect().toJSON() };
}

export class RandomUser {
  /** Everything done so far, for the report of a failure. */
  diary = [];
  /** Resolves once the last file chooser has been answered. */
  choosing = Promise.resolve();

  constructor(page, seed) {
    this.page = page;
    this.random = randomFrom(seed);
    // The page may have moved on by the time that the files are given.
    page.on(
      'filechooser',
      (chooser) => (this.choosing = chooser.setFiles(this.note(this.pick(FILES))).catch(() => undefined)),
    );
  }

  pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  async act() {
    const { page } = this;
    const chance = this.random();
    if (chance < 0.02) return drop(page, this.note(this.pick(FILES)));
    if (chance < 0.1) return page.keyboard.press(this.note(this.pick(KEYS)));
    const found = await page.evaluate(findControl, [this.random(), this.random() < 0.7]);
    if (!found) return page.keyboard.press(this.note('Escape'));
    const { kind, name, box } = found;
    if (kind === 'text') {
      const text = this.pick(TYPED);
      this.note(`${name} = "${text}"`);
      await page.keyboard.press('ControlOrMeta+a');
      await (text ? page.keyboard.insertText(text) : page.keyboard.press('Delete'));
      return page.keyboard.press('Enter');
    }
    if (kind === 'select') return page.keyboard.press(this.note(this.pick(['ArrowDown', 'ArrowUp', 'End']), name));
    this.note(kind, name);
    const somewhere = () => [box.x + this.random() * box.width, box.y + this.random() * box.height];
    if (!['range', 'canvas', 'svg'].includes(kind))
      return page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    await page.mouse.move(...somewhere());
    await page.mouse.down();
    await page.mouse.move(...somewhere(), { steps: 2 });
    await page.mouse.up();
  }

  note(action, control = '') {
    this.diary.push(`${action} ${control}`);
    return action;
  }
}
