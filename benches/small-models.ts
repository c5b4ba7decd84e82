// How long the SmallModels screen takes from a change of a control until the engine's answer is in the page and laid out.
// Usage: npm run build && npx tsx benches/small-models.ts
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { cpus } from 'node:os';
import { chromium } from '@playwright/test';
import { findChrome, QUIET_CHROME_FLAGS } from '../scripts/browsers.ts';
import { serveFolder } from '../www/cli/static-files.ts';

const ROUNDS = 41;
const STEP = '[data-part=step]';
const COUNTER = '[data-part=updates] b';

/** A slider moves back and forth between two of its stops; anything else is clicked. */
type Action = { control: string; watched: string; stops?: [string, string] };

const oneUpdate: Action = { control: STEP, watched: COUNTER };
const slide = (part: string, watched: string, ...stops: [string, string]): Action => ({
  control: `[data-part="${part}"] input`,
  watched,
  stops,
});

const CASES: [name: string, query: string, action: Action][] = [
  ...['phases', 'steps', 'mixing', 'chains', 'bias', 'network', 'patterns'].map((view): [string, string, Action] => [
    `${view}: one update`,
    `view=${view}`,
    oneUpdate,
  ]),
  ['phases: sample size', 'view=phases', slide('samples', '[data-testid=kl-data-model]', '6', '7')],
  ['steps: k', 'view=steps', slide('steps', '[data-testid=klDataK]', '2', '1')],
  ['network: flip a unit', 'view=network', { control: '[data-part=unit-v2]', watched: '[data-part=marginal]' }],
  ['cost: out of reach', 'view=cost', slide('cost.hidden', '[data-part=verdict]', '14', '15')],
];

/** Runs in the page, so it holds no named function, which the compiler would wrap in a helper of its own. */
async function timeAction([{ control, watched, stops }, round]: [Action, number]): Promise<number> {
  const [input, output] = [control, watched].map((selector) => document.querySelector(selector));
  if (!input || !output) throw new Error(`the page lacks ${control} or ${watched}`);
  const before = output.textContent;
  const start = performance.now();
  await new Promise<void>((resolve) => {
    const observer = new MutationObserver(() => {
      if (output.textContent === before) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(output, { subtree: true, characterData: true, childList: true });
    if (stops) Object.assign(input, { value: stops[round % 2] });
    input.dispatchEvent(new Event(stops ? 'input' : 'click', { bubbles: true }));
  });
  document.body.getBoundingClientRect();
  return performance.now() - start;
}

const server = createServer(await serveFolder('dist')).listen(0, '127.0.0.1');
await once(server, 'listening');
const browser = await chromium.launch({ executablePath: findChrome(), args: QUIET_CHROME_FLAGS });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });

console.log(`${cpus()[0]?.model}, Chromium ${browser.version()}; ${ROUNDS} rounds; a frame is 16.7 ms`);
for (const [name, query, action] of CASES) {
  await page.goto('about:blank');
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/#/landscape?${query}`);
  await page.waitForSelector('[aria-busy=false]');
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    // Longer than the pictures' transitions.
    await page.waitForTimeout(250);
    times.push(await page.evaluate<number, [Action, number]>(timeAction, [action, round]));
  }
  times.sort((a, b) => a - b);
  const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(share * ROUNDS)]?.toFixed(1));
  console.log(`${name.padEnd(24)} median ${median} ms, 95th percentile ${slow} ms`);
}
await browser.close();
server.close();
