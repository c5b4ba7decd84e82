import { Fragment, type JSX } from 'preact';
import type { Run } from '../../../state/run/run.ts';
import { useFocus } from '../../../ui/context.ts';
import { Slider } from '../../../ui/fields.tsx';
import { formatCount } from '../../../ui/format.ts';
import { Panel } from '../../../ui/panel.tsx';
import { measuresText } from '../../../ui/text/measures.ts';
import { fantasyPictures } from '../../../ui/weighted-particles.ts';
import { useInspection } from '../inspection.ts';
import { ParticlePicker } from '../particle-picker.tsx';
import type { UnitKind, Scene } from './scene.ts';
import { StagePicture } from './stage-picture.tsx';
import { stagesText } from './stages-text.ts';
import { IN_GIBBS_STEP, isAmong, rank, settle, symbolOf, type StageName } from './stages.ts';

interface Link {
  /** What leads to it: the next sum or draw, steps that are left out, or nothing. */
  after: '→' | '⋯' | '';
  name: StageName;
  layer: UnitKind;
  values: Float32Array;
}

const PICKED_FROM = 12;

function linksOf({ frame: { dataHidden, fantasyHidden, gibbs, focus }, route }: Scene): Link[] {
  const data: Link[] = [
    { after: '', name: 'data', layer: 'pixel', values: dataHidden.given },
    { after: '→', name: 'data-hidden', layer: 'unit', values: dataHidden.probabilities },
  ];
  const after = gibbs && focus.gibbs < route.k ? '⋯' : '→';
  const end: Link = { after, name: 'fantasy-hidden', layer: 'unit', values: fantasyHidden.probabilities };
  if (!gibbs) return [...data, { after: '', name: 'visible', layer: 'pixel', values: fantasyHidden.given }, end];
  return [
    ...(route.chain === 'persistent' ? data : []),
    { after: '', name: 'start', layer: 'pixel', values: gibbs.up.given },
    { after: '→', name: 'hidden-probabilities', layer: 'unit', values: gibbs.up.probabilities },
    { after: '→', name: 'hidden', layer: 'unit', values: gibbs.down.given },
    { after: '→', name: 'visible-probabilities', layer: 'pixel', values: gibbs.down.probabilities },
    { after: '→', name: 'visible', layer: 'pixel', values: gibbs.visible },
    end,
  ];
}

/** One particle's way from the data to the fantasy. */
export function ChainPanel({ run, scene }: { run: Run; scene: Scene }): JSX.Element {
  const [{ goToStage }, { isHidden }] = [useInspection(), useFocus()];
  const { frame, route, stage } = scene;
  const picker = { of: run.data.summary, selected: frame.focus.particle, inRow: PICKED_FROM };
  const isFantasyKnown = rank(stage) >= rank({ name: 'visible', gibbs: route.k });
  const isInChain = isAmong(IN_GIBBS_STEP, stage.name);
  const gibbs = isInChain ? stage.gibbs : frame.focus.gibbs;
  const fantasies = fantasyPictures(frame.fantasy, frame.particleWeights, run.data.summary);
  const first = frame.focus.particle * run.data.summary.columns;
  const weighted = frame.particleWeights && {
    ...fantasies,
    values: fantasies.values.subarray(first, first + run.data.summary.columns),
  };
  const links = linksOf(scene)
    .map((link) => ({ ...link, own: settle({ name: link.name, gibbs: frame.focus.gibbs }, route) }))
    .filter(({ own }) => !isHidden(`stage-${own.name}`));
  return (
    <Panel
      part="chain"
      title={stagesText.chainTitle(frame.focus.particle)}
      caption={stagesText.chainCaptions[frame.swaps ? 'tempered' : frame.particleWeights ? 'weighted' : route.chain](
        formatCount(frame.weight.data.count),
      )}
      tools={
        route.chain !== 'unseen' &&
        route.k > 1 && (
          <Slider
            part="gibbs-step"
            label={stagesText.gibbsStep}
            min={1}
            max={route.k}
            value={gibbs}
            valueText={`${gibbs} / ${route.k}`}
            onChange={(gibbs) => goToStage({ name: isInChain ? stage.name : 'visible', gibbs })}
          />
        )
      }
    >
      <div class="stage-row">
        {links.map(({ after, name, own, ...picture }, place) => {
          const palette = own.name.startsWith('data') ? 'data' : 'fantasy';
          return (
            <Fragment key={name}>
              {place > 0 && <span class={after ? 'stage-sign' : 'stage-sign apart'}>{after}</span>}
              <StagePicture
                scene={scene}
                stage={own}
                palette={palette}
                {...picture}
                {...(name === 'visible' && weighted)}
              >
                <b class={`${palette}-colour`}>{symbolOf(own, route)}</b>
              </StagePicture>
            </Fragment>
          );
        })}
      </div>
      <div class="batch-row">
        <span class="note">{measuresText.data}</span>
        <ParticlePicker {...picker} phase="data" values={frame.data} />
        <span class="note">{measuresText.fantasy}</span>
        <div data-when={isFantasyKnown ? 'earlier' : 'later'}>
          <ParticlePicker {...picker} phase="fantasy" {...fantasies} />
        </div>
      </div>
    </Panel>
  );
}
