// Builds dist/rbm-lab.html: the page, its code and its assets in one file that works from a disk.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { gzipAsync } from '@gfx/zopfli';
import { build, type Rolldown } from 'vite';
import { readAssets, type AboutAssets } from './assets.ts';
import { sharedConfig } from './bundles.ts';
import { mathFontLicence } from './math-font.ts';
import { remembered } from './remembering.ts';

const ENTRY_TAG = /<script type="module" src="[^"]+"><\/script>/;
const MNIST_FILE = /^mnist\/.+-ubyte\.gz$/;
const GREY_MNIST_FILE = /^mnist\/.+-images-/;

export async function buildOfflineFile(assets: string, aboutAssets: AboutAssets): Promise<void> {
  const { output } = (await build({
    ...sharedConfig(aboutAssets),
    build: {
      target: 'es2022',
      write: false,
      cssCodeSplit: false,
      modulePreload: false,
      assetsInlineLimit: () => true,
      rolldownOptions: { input: 'www/app/offline-main.ts', output: { codeSplitting: false } },
    },
  })) as Rolldown.RolldownOutput;
  const [script, style, ...others] = output;
  if (style?.type !== 'asset' || others.length > 0) throw new Error('the page must build to one script and one style');
  // Inside a script, these would end it or hide its end. Minified code has them only in strings and patterns.
  const code = script.code.replace(/<(?=\/script|!--)/gi, '\\x3C');
  const head = `<style>${String(style.source)}</style>\n<script type="module">${code}</script>`;

  const holders = await Promise.all(readAssets(assets).map(([name, stored]) => holderOf(name, stored)));
  const licence = `<script type="text/plain" title="The math font's licence">\n${mathFontLicence()}</script>`;

  const page = readFileSync('www/index.html', 'utf8').replace('</body>', () =>
    [...holders, licence, '</body>'].join('\n'),
  );
  writeFileSync(
    'dist/rbm-lab.html',
    page.replace(ENTRY_TAG, () => head),
  );
}

/** www/app/offline-file.ts reads these. MNIST's files get a hash, by which a user's copies are known. */
async function holderOf(name: string, stored: Buffer): Promise<string> {
  const plain = name.endsWith('.gz') ? gunzipSync(stored) : stored;
  const hash = (): string => createHash('sha256').update(plain).digest('base64');
  const identity = MNIST_FILE.test(name) ? ` data-size="${plain.length}" data-sha256="${hash()}"` : '';
  // Zopfli takes seconds, and makes the modules a twentieth smaller than zlib does. The file must stay under 8 MB.
  const zipped =
    plain === stored ? await remembered(name, [plain], () => gzipAsync(plain, { numiterations: 1 })) : stored;
  const text = GREY_MNIST_FILE.test(name) ? '' : zipped.toString('base64');
  return `<script type="application/gzip" data-asset="${name}"${identity}>${text}</script>`;
}
