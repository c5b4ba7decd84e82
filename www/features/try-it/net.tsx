// The whole net in one picture: a drawing rises to its label, and a label descends to a picture.
import { Fragment, type JSX } from 'preact';
import { formatCount } from '../../ui/format.ts';
import { Panel } from '../../ui/panel.tsx';
import { Tiles } from '../../ui/tiles.tsx';
import { ChainControls, useChains } from './chains.tsx';
import { Answer, ClassChoice, useSeen, useWantedClass } from './classes.tsx';
import { DrawingPanel } from './draw.tsx';
import type { Model } from './model.ts';
import { netText as text } from './net-text.ts';
import { usePicture, usePlayground } from './playground.ts';

const STEPS = 500;
/** How many times as wide as high a layer's units are laid out. */
const WIDENESS = 8;

export function NetView({ model }: { model: Model }): JSX.Element {
  const [{ seed }, picture, wanted] = [usePlayground().params, usePicture(model), useWantedClass(model)];
  const { service, summary, classes } = model;
  const seen = useSeen(model, picture);
  const chains = useChains(
    {
      start: () => service.startDreams('noise', 1, seed.value, wanted),
      frameAt: (steps) => service.descentAt(steps),
      steps: STEPS,
    },
    [service, wanted],
  );
  const [rising, falling] = [seen ? [picture, ...seen.below, seen.hidden] : [], chains.frame?.layers ?? []];
  const sizes = [...(model.units.code?.sizes ?? [summary.columns]), model.hidden];
  const rows = [
    ...(classes.length > 0 ? ['max-content'] : []),
    ...sizes.map((_, index) => (index === sizes.length - 1 ? '2.2fr' : '1fr')),
  ];
  return (
    <>
      <DrawingPanel model={model} picture={picture} />
      <Panel part="net" class="widest" title={text.net} caption={text.netCaption(classes.length > 0)}>
        <div class="whole-net" style={{ gridTemplateRows: rows.map((height) => `auto ${height}`).join(' ') }}>
          {classes.length > 0 && (
            <>
              <p class="note">{text.labels(classes.length)}</p>
              <div class="row">{seen && <Answer classes={classes} seen={seen} />}</div>
              <ClassChoice model={model} />
            </>
          )}
          {sizes
            .map((size, layer) => {
              const width = Math.ceil(Math.sqrt(WIDENESS * size));
              const of = layer === 0 ? summary : { columns: size, shape: { width, height: Math.ceil(size / width) } };
              const name = layer === 0 ? text.pixels : text.layer(layer, formatCount(size));
              const hasAbove = classes.length > 0 || layer < sizes.length - 1;
              return (
                <Fragment key={layer}>
                  <p class="note">
                    <b class="data-colour">{hasAbove && '↑'}</b> {name} <b class="fantasy-colour">{hasAbove && '↓'}</b>
                  </p>
                  <Tiles values={rising[layer] ?? []} of={of} palette="data" label={text.rising(name)} />
                  <Tiles
                    values={falling[layer] ?? []}
                    of={of}
                    palette="fantasy"
                    label={text.falling(name)}
                    testId={layer === 0 ? 'descended' : undefined}
                  />
                </Fragment>
              );
            })
            .reverse()}
        </div>
        <ChainControls chains={chains} />
      </Panel>
    </>
  );
}
