// The attachments that this page has to hand: what the user has opened, what lessons have brought, and what has been
// fetched from the store. Links and plans only name them.
import { signal } from '@preact/signals';
import { attachModel, attachSet, linkHashOf, piecesIn, type Attachments, type Listing } from '../engine/attachments.ts';
import type { Sources } from '../engine/data-source.ts';
import { loadSources } from '../engine/datasets.ts';
import { isDrawing } from '../engine/import/drawing.ts';
import { ownDataError } from '../engine/import/problems.ts';
import { answersTo, hashIn, isOwnData, OWN, titleOf } from '../engine/link/attachment-names.ts';
import { asModel } from '../engine/model-header.ts';
import { checkNeeds, type KnownSet } from '../engine/own-data.ts';
import type { Plan } from '../engine/plan.ts';
import { readSavedFile, type SavedFile } from '../engine/saved-file.ts';
import type { Store } from './keeping/store.ts';

/** For what was never a file of the user's. */
const TITLES = { from: 'run.safetensors', on: 'frozen-layers.safetensors' };

/** Attachments as a record or a lesson's file has them. Some pieces may be missing. */
export interface Listed {
  attached: Listing[];
  pieces: Attachments;
}

interface Item {
  name: string;
  listing: Listing;
  pieces: Attachments;
  /** One of these two. */
  set?: KnownSet;
  model?: SavedFile;
}

/** The attachments that a plan names. */
export function namesOf({ settings: { data }, named }: Plan): string[] {
  return [isOwnData(data) && data, named?.from, named?.on, ...(named?.earlier ?? [])].filter(
    (name) => typeof name === 'string',
  );
}

export class Shelf {
  /** One set may hold hundreds of megabytes. Beyond this, the oldest attachments that nothing uses leave memory. */
  maxBytes = 512 << 20;
  /** The latest last. */
  private readonly items = signal<Item[]>([]);
  /** By hash: how sets were read whose rows the store lacks. */
  private readonly conversions = new Map<string | undefined, string | undefined>();

  constructor(
    private readonly store: Store,
    private readonly namesInUse: () => string[],
  ) {}

  get setNames(): string[] {
    return this.items.value.map(({ name }) => name).filter(isOwnData);
  }

  find(asked = ''): Item | undefined {
    return this.items.value.findLast(({ name }) => answersTo(name, asked));
  }

  /** How files have to be read, to give that set or to fit that model. */
  conversionOf(name: string): string | undefined {
    return this.conversions.get(hashIn(name)) ?? this.find(name)?.model?.conversion;
  }

  /** Gives its name. Other rows under a title that is taken get a number, so that a list can tell them apart. */
  async addSet(wanted: string, set: KnownSet): Promise<string> {
    const pieces: Attachments = new Map();
    const listing = await attachSet(pieces, set.sources);
    const hash = linkHashOf(listing);
    const isTaken = (title: string): boolean =>
      this.setNames.some((name) => titleOf(name) === title && hashIn(name) !== hash);
    let title = wanted;
    for (let copy = 2; isTaken(title); copy++) title = `${wanted} (${copy})`;
    const name = `${OWN}${title}~${hash}`;
    return this.put({ name, listing, pieces, set: { ...this.find(name)?.set, ...set } });
  }

  /** Gives its name. The data that a run file holds is an attachment of its own. */
  async addModel(title: string, saved: SavedFile): Promise<string> {
    const pieces: Attachments = new Map();
    const listing = await attachModel(pieces, saved.bytes);
    const model = { ...saved, bytes: [...pieces.values()][0] as Uint8Array, sources: undefined };
    return this.put({ name: `${title.replaceAll(':', ' ')}~${linkHashOf(listing)}`, listing, pieces, model });
  }

  /** If `work` fails, whatever it has added is taken off again. */
  async tentatively<T>(work: () => Promise<T>): Promise<T> {
    const before = this.items.peek();
    return work().catch((error: unknown) => {
      this.items.value = this.items.peek().filter((item) => before.some(({ name }) => answersTo(item.name, name)));
      throw error;
    });
  }

  /** Takes those of `names` whose pieces are all there. */
  async take(names: string[], { attached, pieces: all }: Listed): Promise<void> {
    for (const listing of attached) {
      const hash = linkHashOf(listing);
      const name = names.find((each) => hashIn(each) === hash && isOwnData(each) !== 'model' in listing);
      if (!('model' in listing)) this.conversions.set(hash, listing.conversion);
      const own = piecesIn(listing);
      if (!name || this.find(name) || !own.every((piece) => all.has(piece))) continue;
      const bytesOf = (piece: string): Uint8Array => all.get(piece) as Uint8Array;
      const item = { name, listing, pieces: new Map(own.map((piece) => [piece, bytesOf(piece)])) };
      if ('model' in listing) {
        this.put({ ...item, model: await readSavedFile(new Blob([bytesOf(listing.model) as BlobPart])) });
      } else {
        const { training, heldOut, conversion } = listing;
        const parts = {
          training: { packed: bytesOf(training) },
          heldOut: heldOut ? { packed: bytesOf(heldOut) } : undefined,
        };
        this.put({ ...item, set: { sources: { ...parts, conversion } } });
      }
    }
  }

  /** Fetches from the store what is not here yet, and gives the names of what it lacks too. */
  async gather(names: string[]): Promise<string[]> {
    const missing = this.lacking(names);
    const isMissing = (listing: Listing): boolean => missing.some((name) => hashIn(name) === linkHashOf(listing));
    if (missing.length > 0) await this.take(missing, await this.store.attached(isMissing));
    return this.lacking(names);
  }

  lacking(names: string[]): string[] {
    return [...new Set(names)].filter((name) => !this.find(name));
  }

  /** Those of `names` that are here, ready to be written. */
  listed(names: string[]): Listed {
    const items = [...new Set(names.flatMap((name) => this.find(name) ?? []))];
    return {
      attached: items.map(({ listing }) => listing),
      pieces: new Map(items.flatMap(({ pieces }) => [...pieces])),
    };
  }

  /** Puts the files that a plan has brought on the shelf, and gives the plan with their names. */
  async named(plan: Plan): Promise<Plan> {
    const { settings, from, on, below, named, sources } = plan;
    let { data } = settings;
    // The command line names a set by its path.
    const title = isOwnData(data) ? titleOf(data) : (data.split(/[\\/]/).findLast(Boolean) ?? data);
    if (sources && !isDrawing(data)) data = await this.addSet(title, { sources });
    const withData = { ...plan, settings: { ...settings, data } };
    if (hashIn(named?.from ?? named?.on ?? '') || !(from ?? on)) return withData;
    // A kept run, or a new layer, needs no file if its seed and settings lead to it. What the user has opened has a title.
    const isReplayable = from
      ? from.run && !from.run.beganFromModel && !from.run.mixedEngines && from.layers === 1 + (below?.length ?? 0)
      : below;
    if (isReplayable && !named?.from) return withData;
    const [role, saved] = from
      ? (['from', from] as const)
      : (['on', await readSavedFile(new Blob([on as BlobPart]))] as const);
    return { ...withData, named: { [role]: await this.addModel(named?.[role] ?? TITLES[role], saved) } };
  }

  /** The plan with the files that it names, which must have been gathered. */
  async withFiles(plan: Plan): Promise<Plan> {
    const [model, layers, set] = [plan.named?.from, plan.named?.on, plan.settings.data].map((name) => this.find(name));
    const opened = model?.model;
    const isOnlyScored = opened?.run && plan.named?.earlier;
    const from = plan.from ?? (isOnlyScored ? { ...opened, run: undefined, bytes: asModel(opened.bytes) } : opened);
    const sources = plan.sources ?? (await this.sourcesOf(plan.settings));
    const data = set && !hashIn(plan.settings.data) ? set.name : plan.settings.data;
    const ofModel = from && !from.run && { hidden: from.hidden, labelUnits: from.classes.length > 0 };
    const settings = { ...plan.settings, ...ofModel, data };
    return { ...plan, settings, sources, from: from && { ...from, sources }, on: plan.on ?? layers?.model?.bytes };
  }

  /** Nothing, unless the set is the user's own or is drawn. */
  readonly sourcesOf = async (settings: Plan['settings']): Promise<Sources | undefined> => {
    const { data } = settings;
    if (!isOwnData(data)) return isDrawing(data) ? loadSources(settings) : undefined;
    await this.gather([data]);
    const set = this.find(data)?.set;
    if (!set) throw ownDataError({ code: 'own-data-gone', name: titleOf(data) });
    return checkNeeds(set, settings);
  };

  private put(item: Item): string {
    const used = this.namesInUse();
    let bytes = 0;
    const stays = (each: Item): boolean => {
      for (const piece of each.pieces.values()) bytes += piece.length;
      return each === item || bytes <= this.maxBytes || used.some((name) => answersTo(each.name, name));
    };
    const others = this.items.peek().filter(({ name }) => !answersTo(name, item.name));
    this.items.value = [...others, item].reverse().filter(stays).reverse();
    return item.name;
  }
}
