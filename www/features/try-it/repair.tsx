import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { Button } from '../../ui/button.tsx';
import { bound, Choice } from '../../ui/fields.tsx';
import { formatNumber } from '../../ui/format.ts';
import { PLAIN } from '../../ui/palette.ts';
import { Panel } from '../../ui/panel.tsx';
import { Tiles } from '../../ui/tiles.tsx';
import { shapeOf } from '../../ui/unit-picture.ts';
import { useLatest } from '../../ui/use-query.ts';
import { ChainControls, ShowChoice, useChains } from './chains.tsx';
import { median } from './free-energy.tsx';
import type { Model } from './model.ts';
import { netText } from './net-text.ts';
import { Pad, painted } from './pad.tsx';
import type { PlayParams } from './params.ts';
import { usePicture, usePlayground } from './playground.ts';
import { tryItText } from './text.ts';

const CHAINS = 9;
const STEPS = 300;

type Region = PlayParams['region']['value'];

/** Whether a pixel is damaged, from where its middle lies between 0 and 1, and from a coin flip. */
const REGIONS: Record<Region, (x: number, y: number, heads: boolean) => boolean> = {
  bottom: (_, y) => y > 0.55,
  left: (x) => x < 0.5,
  middle: (_, y) => Math.abs(y - 0.5) < 0.15,
  scattered: (_, __, heads) => heads,
  none: () => false,
};

export function RepairView({ model }: { model: Model }): JSX.Element | null {
  const noise = useLatest(() => model.service.noise(), []);
  return noise ? <Repair model={model} noise={noise} /> : null;
}

function Repair({ model, noise }: { model: Model; noise: Uint8Array }): JSX.Element {
  const playground = usePlayground();
  const { params, brushed } = playground;
  const { service, summary } = model;
  const picture = usePicture(model);
  const [region, damage, byHand] = [params.region.value, params.damage.value, brushed.of(model)];
  const mask = useMemo(() => {
    const { width, height } = shapeOf(summary);
    // The coins are read backwards, or scattered noise would be all ones.
    const covers = (at: number): boolean =>
      REGIONS[region](((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height, noise.at(-1 - at) === 1);
    return byHand ?? noise.map((_, at) => Number(covers(at)));
  }, [region, byHand]);
  const damaged = useMemo(
    () => picture.map((on, at) => (mask[at] ? Number(damage === 'corrupt' && noise[at]) : on)),
    [picture, mask, damage],
  );
  const clamped = mask.map((isDamaged) => 1 - isDamaged);
  const chains = useChains(
    {
      start: () => service.startRepairs(damaged, clamped, CHAINS, params.seed.value),
      frameAt: (steps) => service.repairsAt(steps),
      steps: STEPS,
    },
    [damaged],
  );
  const { frame } = chains;
  const show = params.show.value;
  const repairs = useMemo(
    () => Float32Array.from(frame?.[show] ?? [], (value, at) => value * (mask[at % mask.length] ? -PLAIN : PLAIN)),
    [frame, show],
  );
  const energies = {
    original: useLatest(() => service.repairEnergy(picture), [picture]),
    damaged: useLatest(() => service.repairEnergy(damaged), [damaged]),
    repaired: frame && median(frame.freeEnergies),
  };

  return (
    <>
      <DamagePanel model={model} damaged={damaged} mask={mask} />
      <Panel
        part="repairs"
        class="wider"
        tone="fantasy"
        title={tryItText.repairs}
        caption={`${tryItText.repairsCaption(CHAINS)} ${model.units.code ? netText.firstLayerOnly : ''}`}
        tools={<ShowChoice />}
        math={[
          tex`h \sim P(h \mid v) \qquad \fantasy{v_\text{lost}} \sim P(v_\text{lost} \mid h)`,
          tex`\longrightarrow\ P(\fantasy{v_\text{lost}} \mid \data{v_\text{kept}})`,
        ]}
        explanation={tryItText.repairsFormula}
      >
        <Tiles testId="repairs" values={repairs} of={summary} palette="signed" label={tryItText.repairs} />
        <ChainControls chains={chains} />
      </Panel>
      <Panel
        part="original"
        class="try-it-side"
        tone="data"
        title={tryItText.original}
        caption={tryItText.originalCaption}
      >
        <Tiles testId="original" values={picture} of={summary} palette="data" label={tryItText.original} />
        <Button part="example" onClick={() => playground.nextExample(model)}>
          {tryItText.nextExample}
        </Button>
        <dl class="try-it-facts">
          <dt>{tryItText.energies}</dt>
          {Object.entries(energies).map(([name, energy = NaN]) => (
            <dd>
              <b data-testid={`energy-${name}`}>{formatNumber(energy)}</b>{' '}
              {tryItText.stages[name as keyof typeof energies]}
            </dd>
          ))}
        </dl>
      </Panel>
    </>
  );
}

function DamagePanel({ model, damaged, mask }: { model: Model; damaged: Uint8Array; mask: Uint8Array }): JSX.Element {
  const { params, brushed } = usePlayground();
  const strokeValue = useRef(1);
  const radius = shapeOf(model.summary).width >= 16 ? 2 : 0;
  const values = useMemo(() => Float32Array.from(damaged, (on, at) => (mask[at] ? -0.25 - 0.6 * on : on)), [damaged]);
  const paint = (pixels: number[], startsStroke: boolean): void => {
    const before = brushed.of(model) ?? mask;
    if (startsStroke) strokeValue.current = radius === 0 && before[pixels[0] ?? 0] ? 0 : 1;
    brushed.keep(painted(before, pixels, strokeValue.current));
  };
  const choose = (region: Region): void => {
    brushed.forget();
    params.region.value = region;
  };
  return (
    <Panel
      part="damaged"
      title={tryItText.damaged}
      caption={tryItText.damagedCaption}
      tools={<Choice {...bound(params.damage)} label={tryItText.damage} options={tryItText.damages} />}
    >
      <Pad testId="damaged" label={tryItText.damaged} {...{ values, radius }} of={model.summary} onPaint={paint} />
      <div class="row try-it-tools" role="group" aria-label={tryItText.region} data-part="region">
        {(Object.keys(REGIONS) as Region[]).map((region) => (
          <button aria-pressed={!brushed.of(model) && region === params.region.value} onClick={() => choose(region)}>
            {tryItText.regions[region]}
          </button>
        ))}
      </div>
    </Panel>
  );
}
