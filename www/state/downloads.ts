// How far the page's downloads have got, taken together.
import { computed, signal } from '@preact/signals';

interface Download {
  /** From 0 to 1. */
  share: number;
  /** How many bytes make up the whole, which is known from the first piece. */
  length?: number;
  isOver?: boolean;
}

export class Downloads {
  /** Those that are over stay until all are, so that the total never shrinks. */
  private readonly present = signal<Record<string, Download>>({});

  /** In bytes as they travel, which is zipped. `name` is the oldest download in hand. Nothing, if there is none. */
  readonly progress = computed(() => {
    const all = Object.entries(this.present.value);
    const [name] = all.find(([, { isOver }]) => !isOver) ?? [];
    if (name === undefined) return undefined;
    let [arrived, total] = [0, 0];
    for (const [asset, { share }] of all) {
      const size = this.sizes[asset]?.zipped ?? 0;
      arrived += share * size;
      total += size;
    }
    return { name, arrived, total };
  });

  /** The sizes come from the build, because a server that compresses gives no length, or one of other bytes. */
  constructor(private readonly sizes: typeof ASSET_SIZES) {}

  track<T>(name: string, download: Promise<T>): Promise<T> {
    this.update(name, { share: 0 });
    return download.finally(() => {
      this.update(name, { share: 1, isOver: true });
      if (!this.progress.peek()) this.present.value = {};
    });
  }

  readonly receive = (name: string, piece: Uint8Array): void => {
    // Whether the browser has unzipped a file on the way depends on the server.
    const form = piece[0] === 0x1f ? 'zipped' : 'plain';
    const { share = 0, length = this.sizes[name]?.[form] ?? Infinity } = this.present.peek()[name] ?? {};
    this.update(name, { share: Math.min(1, share + piece.length / length), length });
  };

  private update(name: string, download: Download): void {
    this.present.value = { ...this.present.peek(), [name]: download };
  }
}
