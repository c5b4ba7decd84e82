// The card in index.html that shows how far the downloads have got. It stands over any screen that waits for them.
import { computed, effect } from '@preact/signals';
import type { Downloads } from '../state/downloads.ts';
import { defineText } from '../ui/text/language.ts';

/** A file from the cache or from this computer is here sooner, and the card would only flash. */
const PATIENCE_MILLISECONDS = 400;

const text = defineText(
  {
    program: 'Downloading rbm-lab…',
    digits: 'Downloading the handwritten digits…',
    model: 'Downloading a trained model…',
    amount: (arrived: string, total: string) => `${arrived} of ${total} MB`,
  },
  {
    program: '正在下载 rbm-lab……',
    digits: '正在下载手写数字……',
    model: '正在下载训练好的模型……',
    amount: (arrived, total) => `${arrived} / ${total} MB`,
  },
);

function titleOf(asset: string): string {
  if (asset.startsWith('mnist/')) return text.digits;
  return asset.startsWith('models/') ? text.model : text.program;
}

export function showDownloads({ progress }: Downloads): void {
  const card = document.getElementById('downloads') as HTMLElement;
  const [title, bar, amount] = [...card.children] as [HTMLElement, HTMLProgressElement, HTMLElement];
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(2);
  effect(() => {
    if (!progress.value) return;
    const { name, arrived, total } = progress.value;
    // A screen reader says the title again whenever it is written.
    if (title.textContent !== titleOf(name)) title.textContent = titleOf(name);
    Object.assign(bar, { max: total, value: arrived });
    amount.textContent = text.amount(megabytes(arrived), megabytes(total));
  });
  const isBusy = computed(() => progress.value !== undefined);
  effect(() => {
    if (!isBusy.value) return undefined;
    const timer = setTimeout(() => card.classList.add('busy'), PATIENCE_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      card.classList.remove('busy');
    };
  });
}
