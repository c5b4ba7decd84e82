import type { ComponentChildren, JSX } from 'preact';
import type { FactorPicture, NetworkPicture } from '#engine';
import { bound, Select } from '../../../ui/fields.tsx';
import { formatNumber, subscripted } from '../../../ui/format.ts';
import { Panel } from '../../../ui/panel.tsx';
import { Value } from '../../../ui/readout.tsx';
import { formatLarge } from '../format.ts';
import { modelsText } from '../models-text.ts';
import { useSmallModels } from '../small-models.ts';
import { bitString, chosenUnit, formatWeight } from './state.ts';

/** Writes out the engine's terms and results; nothing is added up here. */
export function Arithmetic({ picture }: { picture: NetworkPicture }): JSX.Element {
  const { network } = useSmallModels();
  const text = modelsText.network;
  const { units, factors, visible, state, energy, completions, unnormalized, freeEnergy, z, model } = picture;
  const unit = chosenUnit(network, picture);
  const { name = '', input = NaN, conditional = NaN } = units[unit] ?? {};
  const reachesUnit = (factor: FactorPicture): boolean =>
    factor.units.includes(unit) && factor.units.every((other) => other === unit || (state >> other) & 1);
  const v = bitString(state, visible);
  return (
    <Panel
      part="arithmetic"
      title={text.arithmeticTitle}
      caption={text.arithmeticCaption}
      tools={
        <Select
          {...bound(network.unit)}
          value={name}
          label={text.unit}
          options={units.map((other) => [other.name, subscripted(other.name)] as const)}
        />
      }
      math={[
        tex`E(s) = -\Big(\sum_i b_i s_i + \sum_{i<j} w_{ij} s_i s_j\Big)`,
        tex`P(s_i = 1 \mid \text{rest}) = \sigma\Big(b_i + \sum_j w_{ij} s_j\Big)`,
        tex`P(v) = \frac{\sum_h e^{-E(v,h)}}{Z} = \frac{e^{-F(v)}}{Z}`,
      ]}
    >
      <dl class="sums">
        <Sum part="energy" label={text.energy} result={formatWeight(energy)}>
          <span>E = −(</span>
          <Terms factors={factors.filter(({ active }) => active)} />
        </Sum>
        <Sum part="conditional" label={text.conditional} result={formatNumber(conditional)}>
          <span>
            P({subscripted(name)}=1 | {text.rest}) = σ(
          </span>
          <Terms factors={factors.filter(reachesUnit)} />
          <span>= σ({formatWeight(input)})</span>
        </Sum>
        <Sum part="partition" label={text.partition} result={formatLarge(z)}>
          <span>Z = Σ exp(−E)</span>
        </Sum>
        <Sum
          part="marginal"
          label={units.length > visible ? text.marginal : text.probability}
          result={formatNumber(model[state % model.length] ?? NaN)}
        >
          <span>P(v={v}) = (</span>
          {completions.map((term, hidden) => (
            <Term
              sign={hidden > 0 ? '+' : ''}
              value={formatLarge(term)}
              isLast={hidden === completions.length - 1}
              name={units.length > visible ? `h=${bitString(hidden, units.length - visible)}` : 'exp(−E)'}
            />
          ))}
          <Term sign="÷" value={formatLarge(z)} name="Z" />
        </Sum>
        <Sum part="free-energy" label={text.freeEnergy} result={formatNumber(freeEnergy)}>
          <span>
            F(v={v}) = −log {formatLarge(unnormalized)}
          </span>
        </Sum>
      </dl>
    </Panel>
  );
}

interface SumProps {
  part: string;
  label: string;
  result: string;
  children: ComponentChildren;
}

function Sum({ part, label, result, children }: SumProps): JSX.Element {
  return (
    <div data-part={part}>
      <dt class="note">{label}</dt>
      <dd>
        {children}
        <span>
          = <Value text={result} />
        </span>
      </dd>
    </div>
  );
}

function Terms({ factors }: { factors: FactorPicture[] }): JSX.Element {
  if (factors.length === 0) return <span>0 )</span>;
  return (
    <>
      {factors.map(({ name, weight }, index) => (
        <Term
          key={name}
          sign={weight < 0 ? '−' : index > 0 ? '+' : ''}
          value={formatWeight(Math.abs(weight))}
          name={subscripted(name)}
          isLast={index === factors.length - 1}
        />
      ))}
    </>
  );
}

interface TermProps {
  sign: string;
  value: string;
  name: string;
  /** Closes the bracket, which must not begin a line. */
  isLast?: boolean;
}

function Term({ sign, value, name, isLast }: TermProps): JSX.Element {
  return (
    <span class="addend">
      {sign}
      <span>
        {value} <small>{name}</small>
      </span>
      {isLast && ')'}
    </span>
  );
}
