// A derivation, line by line, beside the network on which each line is worked out.
import './derivation.css';
import { batch } from '@preact/signals';
import type { JSX } from 'preact';
import type { FactorPicture, NetworkPicture, WorkedLine } from '#engine';
import { Button, IconButton, useAction } from '../../../ui/button.tsx';
import { useParams } from '../../../ui/context.ts';
import { bound, Select } from '../../../ui/fields.tsx';
import { formatNumber } from '../../../ui/format.ts';
import { Formula } from '../../../ui/formula.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { Controls } from '../controls.tsx';
import { Graph } from '../network/graph.tsx';
import { bitString, stateBits } from '../network/state.ts';
import { DERIVATION } from '../params.ts';
import { useSmallModels } from '../small-models.ts';
import { useAnswer } from '../use-answer.ts';
import { LINES, type DerivationName } from './lines.ts';
import { derivationText as text } from './text.ts';

export function DerivationView(): JSX.Element {
  const [{ network, machineRecipe }, { of, lines }] = [useSmallModels(), useParams(DERIVATION)];
  // The Network view can make any Boltzmann machine, and these lines hold only for an RBM.
  const rbm = { ...machineRecipe, innerEdges: false, hidden: Math.max(1, machineRecipe.hidden) };
  const answer = useAnswer('derivations', rbm, network.updates.value, stateBits(network), network.factor.value);
  const [picture, name] = [answer?.picture, of.value];
  const edges = picture?.factors.filter(({ units }) => units.length > 1);
  const edge = edges?.find((each) => each.name === network.factor.value) ?? edges?.[0];
  const choose = (chosen: DerivationName): void =>
    batch(() => {
      of.value = chosen;
      lines.value = 1;
    });
  const marked = {
    factor: name === 'log-z' || name === 'gradient' ? edge : undefined,
    unit: name === 'sigmoid' ? edge?.units[1] : undefined,
  };
  return (
    <>
      <Controls counter={network.updates} answer={answer}>
        <Select {...bound(of)} label={text.choose} options={text.names} onChange={choose} />
      </Controls>
      {picture?.derivations && edge && (
        <div class="panel-row small-models-panels derivation">
          <Lines name={name} worked={picture.derivations[name]} example={exampleOf(name, picture, edge)} />
          <Panel part="network" class="tall" title={text.network} caption={text.networkCaption}>
            <Graph picture={picture} marked={marked} />
          </Panel>
        </div>
      )}
    </>
  );
}

/** What the symbols stand for here, such as "v = 101, i = 1". */
function exampleOf(name: DerivationName, { state, visible, units }: NetworkPicture, edge: FactorPicture): string {
  const [j = 0, i = 0] = edge.units;
  const [v, h] = [`v = ${bitString(state, visible)}`, `h = ${bitString(state >> visible, units.length - visible)}`];
  const [unit, pixel] = [`i = ${i - visible + 1}`, `j = ${j + 1}`];
  const symbols = {
    factors: [v, h],
    sigmoid: [v, unit],
    softplus: [v],
    'log-z': [unit, pixel],
    kl: [],
    gradient: [v, unit, pixel],
    annealing: [],
  };
  return symbols[name].join(', ');
}

function Lines({
  name,
  worked,
  example,
}: {
  name: DerivationName;
  worked: WorkedLine[];
  example: string;
}): JSX.Element {
  const { lines } = useParams(DERIVATION);
  const [subject, ...formulas] = LINES[name];
  const shown = Math.min(lines.value, formulas.length);
  const [next, back] = [(): void => void (lines.value = shown + 1), (): void => void (lines.value = shown - 1)];
  // At either end the clicker is free for whatever surrounds the derivation.
  useAction(shown < formulas.length ? 'forward' : undefined, next);
  useAction(shown > 1 ? 'back' : undefined, back);
  const tools = (
    <>
      <IconButton part="line-back" icon="left" label={text.back} disabled={shown === 1} onClick={back} />
      <Button part="next-line" class="primary" disabled={shown === formulas.length} onClick={next}>
        {text.next}
      </Button>
    </>
  );
  return (
    <Panel part="derivation" title={text.names[name]} caption={text.caption} tools={tools}>
      <p class="subject">
        <Formula math={subject} /> <span class="note">{example}</span>
      </p>
      <ol aria-live="polite">
        {formulas.map((math, index) => (
          <li
            key={`${name} ${index}`}
            data-later={index >= shown || undefined}
            aria-current={index === shown - 1 || undefined}
          >
            <span class="line">
              = <Formula math={math} />
            </span>
            <b data-testid="line-value">{formatNumber(worked[index]?.value ?? NaN, 4)}</b>
            <span class="reason">{text.reasons[name][index]}</span>
            <span class="note">{workingOf(worked[index])}</span>
          </li>
        ))}
      </ol>
    </Panel>
  );
}

function workingOf({ working }: Partial<WorkedLine> = {}): string {
  if (!working) return '';
  const [a, sign, b] = working;
  return `${formatNumber(a, 4)} ${sign} ${b < 0 ? `(${formatNumber(b, 4)})` : formatNumber(b, 4)}`;
}
