// What must hold of the page, whatever has been pressed. Each check rejects with a message that starts with its name.
import { expect, floatNotices } from './fixtures.js';

const PAUSE = 'main [data-part=play]:is([aria-label=Pause], [aria-label=暂停])';
const WAITING = /Loading…|replaying…|measuring…|正在(加载|重放|测量)……/;
const NEXT_UPDATE = /Next update:|下一次更新：/;
const GATHERED = /Seen \d+ times|Gibbs steps [\d,]+ to|观察了|吉布斯采样第/;

/** Uncaught errors fail every test. These are the ones that were caught but not foreseen, and numbers that went wrong. */
export async function checkNoError(page) {
  const found = await page.evaluate(
    () =>
      /.*(Something went wrong|出错了|worker stopped|线程已停止|NaN|undefined|\[object ).*/.exec(
        document.body.innerText,
      )?.[0],
  );
  expect(found, 'error').toBeUndefined();
}

/** Closes whatever is open, and pauses. Then the screen must finish its work and show something. */
export async function checkNotStuck(page, timeout) {
  const trouble = async () => {
    if (await page.evaluate(isCovered)) {
      await page.evaluate(() => document.activeElement.blur());
      await page.keyboard.press('Escape');
      return 'something that Escape does not close';
    }
    return page.evaluate(whatWaits, [PAUSE, WAITING]);
  };
  // Slow is not stuck: the time starts again whenever a counter or a progress bar moves.
  for (let now = await trouble(); now !== undefined;) {
    const before = now;
    const moved = expect.poll(async () => (now = await trouble()), { message: 'stuck', timeout, intervals: [50, 250] });
    await moved.not.toBe(before);
  }
}

function isCovered() {
  return Boolean(document.querySelector('dialog[open], :popover-open, [data-enlarged], [data-presenting]'));
}

function whatWaits([pause, waiting]) {
  const main = document.querySelector('main');
  if (!main) return 'no page';
  // A replay has a Pause button too, and is left to finish.
  const playing = /replaying…|正在重放/.test(main.innerText) ? undefined : document.querySelector(pause);
  playing?.click();
  if (playing) return 'playing';
  const shown = (selector) => [...main.querySelectorAll(selector)].find((element) => element.checkVisibility());
  if (!shown('.panel, a')) return `no panel: ${main.innerText.slice(0, 200)}`;
  const sign = shown('progress, [aria-busy=true]')?.outerHTML ?? waiting.exec(main.innerText)?.[0];
  const unsettled = document.documentElement.hasAttribute('data-settled') ? undefined : 'not settled';
  return (sign ?? unsettled) && `${sign ?? unsettled} at ${shown('[data-part=updates] b')?.textContent}`;
}

/** A paused run takes one step when asked, unless it has said why it cannot. */
export async function checkItSteps(page, timeout) {
  const step = page.locator('main .run-controls [data-part=step]:enabled:visible').first();
  if ((await step.count()) === 0) return;
  const counter = page.locator('main [data-part=updates] b');
  const before = await counter.innerText();
  await step.dispatchEvent('click');
  const answered = async () =>
    (await counter.innerText()) !== before || (await page.getByText(/overflow|溢出/).count()) > 0;
  await expect.poll(answered, { message: 'stuck', timeout }).toBe(true);
}

/**
 * The numbers and pictures on the paused screen must be those that a new page works out from the shared link alone.
 * False if no link gives this screen.
 */
export async function checkNotStale(page, twin, timeout = 150_000) {
  const link = await linkToPresent(page);
  const isSweep = link?.includes('#/sweep');
  if (!link || (isSweep && !(await finishSweep(page, 20_000)))) return false;
  await twin.goto('about:blank');
  await twin.goto(link);
  await Promise.all([page, twin].map(floatNotices));
  if (/#\/compare.*until=[1-9]/.test(link)) await twin.getByTestId('play').click();
  else await checkNotStuck(twin);
  if (isSweep) await finishSweep(twin, timeout);
  const expectAlike = async (read, isCompared = () => true) => {
    const differences = async () => {
      const [shown, fresh] = await Promise.all([read(), twin.evaluate(results)]);
      // No link holds the trails that the map has gathered by looking again and again. One look is compared.
      const hasTrails = (await page.locator('[data-part=map-particles]', { hasText: GATHERED }).count()) > 0;
      const isTrail = (name) => hasTrails && /^(map-fantasy|stuck|missed) /.test(name);
      const names = Object.keys({ ...shown, ...fresh }).filter((name) => isCompared(name) && !isTrail(name));
      if (names.length === 0) return ['no results'];
      return names
        .filter((name) => shown[name] !== fresh[name])
        .map((name) => `${name}: ${shown[name]} / ${fresh[name]}`);
    };
    // Unlike expect.poll, this always gets to say what differs, however slow the machine.
    const deadline = Date.now() + timeout;
    let found;
    while ((found = await differences()).length > 0 && Date.now() < deadline) await page.waitForTimeout(250);
    expect(found, `stale, against ${link}`).toEqual([]);
  };
  const present = () => page.evaluate(results);
  await measureAsTwinDid(page, twin);

  // A resumed run has no last update to show. It shows the next one and says so, where a link gives the last.
  if ((await page.getByText(NEXT_UPDATE).count()) === 0) await expectAlike(present);
  else if (link.includes('#/compare')) {
    // A race has no single step with which to check what it foretells.
    const captions = await page.locator('[data-part=particles] figcaption').allInnerTexts();
    const foretold = captions.flatMap((caption, index) => (NEXT_UPDATE.test(caption) ? `particles ${index + 1}` : []));
    await expectAlike(present, (name) => !foretold.includes(name));
  } else {
    await expectAlike(present, (name) => !/^(\w+-particles|log-z-(guess|truth)|health) /.test(name));
    const foretold = await present();
    await Promise.all([page, twin].map((each) => checkItSteps(each).then(() => checkNotStuck(each))));
    await measureAsTwinDid(page, twin);
    await expectAlike(present);
    const pictures = Object.keys(foretold).filter((name) => /^\w+-particles /.test(name));
    if (pictures.length > 0)
      await expectAlike(
        () => foretold,
        (name) => pictures.includes(name),
      );
  }
  await twin.goto('about:blank');
  return true;
}

/** No link says how far a paused sweep has got, so it is played to its end. False if that takes too long. */
async function finishSweep(page, timeout) {
  const done = page.getByTestId('runs-done').filter({ hasText: /^(\d+) \/ \1$/ });
  if ((await done.count()) === 0) await page.getByTestId('play').dispatchEvent('click');
  await done.waitFor({ timeout }).catch(() => undefined);
  await checkNotStuck(page);
  return (await done.count()) > 0;
}

/** A slow measurement stays while the run moves on, and says what it is of. One that says the same is left as it is. */
async function measureAsTwinDid(page, twin) {
  const label = (each) => each.locator('[data-testid=against-k], .evaluation > footer > .note').allTextContents();
  if (String(await label(page)) === String(await label(twin))) return;
  await page.locator('[data-part=measure-again]').dispatchEvent('click');
  await checkNotStuck(page);
}

async function linkToPresent(page) {
  await page.locator('[data-part=share]').dispatchEvent('click');
  const link = await page.locator('.share-link input').inputValue();
  const caveats = await page.locator('.share-sheet .caveat').count();
  await page.keyboard.press('Escape');
  // One caveat is that the address is this computer's. Play's strokes, a lesson's progress and timings are in no link.
  if (caveats > 1 || /#\/(play|lessons)|view=cost|own(:|%3A)/.test(link)) return undefined;
  // From update 0, Watch plays by itself.
  if (link.includes('#/watch') && !/[?&]at=[1-9]/.test(link)) return undefined;
  if (!link.includes('#/compare')) return link;
  const reached = await page.locator('.run-card > header > .note').allInnerTexts();
  const counts = new Set(reached.map((text) => /[\d,]+/.exec(text)[0].replaceAll(',', '')));
  if (counts.size > 1 || link.includes('level=time')) return undefined;
  return `${link.replace(/(?<=[?&])(until|length)=\d+&?/g, '')}${link.includes('?') ? '&' : '?'}until=${[...counts][0]}`;
}

/** Runs in the page. Each number's text and each picture's hash, by name. */
function results() {
  /** The tiles of a picture count in their order, however many go to a line. Empty lines and columns lie between them. */
  const hashOf = (canvas) => {
    const { width, height } = canvas;
    const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, width, height).data.buffer);
    const spans = (length, isGap) => {
      const found = [[]];
      for (let at = 0; at < length; at++) {
        if (canvas.closest('.tiles') && isGap(at)) found.push([]);
        else found.at(-1).push(at);
      }
      return found;
    };
    let hash = 0x811c9dc5;
    for (const lines of spans(height, (y) => pixels[y * width] === 0)) {
      for (const columns of spans(width, (x) => pixels[x] === 0)) {
        const tile = lines.flatMap((y) => columns.map((x) => pixels[y * width + x]));
        if (!tile.some(Boolean)) continue;
        for (const byte of new Uint8Array(Uint32Array.from(tile).buffer)) hash = Math.imul(hash ^ byte, 0x01000193);
      }
    }
    return hash;
  };
  const found = {};
  for (const element of document.querySelectorAll('main :is([data-testid], [data-part=updates] b, .readout b)')) {
    // No link says where the pointer is.
    if (!element.checkVisibility() || element.closest('[role=tooltip]')) continue;
    const name = element.dataset.testid ?? element.closest('[data-part]')?.dataset.part;
    let place = 1;
    while (`${name} ${place}` in found) place++;
    // After a rewind, a chart over the run also has the points that lie ahead, and no link holds those.
    const history = element.querySelector('[data-part=health-overfitting] .diagram')?.textContent ?? '';
    found[`${name} ${place}`] =
      element.localName === 'canvas' ? hashOf(element) : element.textContent.replace(history, '');
  }
  return found;
}
