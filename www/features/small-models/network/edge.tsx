import type { JSX } from 'preact';
import type { NetworkPicture } from '#engine';
import { Button } from '../../../ui/button.tsx';
import { subscripted } from '../../../ui/format.ts';
import { Panel } from '../../../ui/panel.tsx';
import { derivationText } from '../derivation/text.ts';
import { useSmallModels } from '../small-models.ts';
import { bitString, chosenFactor } from './state.ts';

const written = (value: number): string => value.toFixed(3).replace('-', '−');

/** One weight's two phases, as the engine's sums over the visible states, and the step that follows from them. */
export function EdgePanel({ picture }: { picture: NetworkPicture }): JSX.Element | null {
  const [{ network }, text] = [useSmallModels(), derivationText.edge];
  const { visible, data, model, rate } = picture;
  const factor = chosenFactor(network, picture);
  if (!factor) return null;
  const [name, { updates, gradient }] = [subscripted(factor.name), network];
  return (
    <Panel
      part="edge"
      title={text.title(name)}
      caption={text.caption}
      math={tex`\Delta W_{ij} = \eta \sum_v \big(\data{P_0(v)} - \fantasy{P(v)}\big) \, P(h_i{=}1 \mid v) \, v_j`}
    >
      <table class={visible > 3 ? 'edge-table long' : 'edge-table'}>
        <thead>
          <tr>
            <th>v</th>
            <th>{text.given}</th>
            <th class="data-colour">{text.data} P₀(v)</th>
            <th class="fantasy-colour">{text.model} P(v)</th>
          </tr>
        </thead>
        <tbody>
          {factor.given.map((chance, row) => (
            <tr class={chance === 0 ? 'never' : undefined}>
              <th scope="row">{bitString(row, visible)}</th>
              {[chance, data[row] ?? 0, model[row] ?? 0].map((value) => (
                <td>{value === 0 ? 0 : written(value)}</td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <td colSpan={2}>
              {text.average} ⟨{name}⟩
            </td>
            <td class="data-colour">{written(factor.positive)}</td>
            <td class="fantasy-colour">{written(factor.negative)}</td>
          </tr>
        </tfoot>
      </table>
      <div class="edge-move">
        <p data-testid="edge-sum">
          {written(factor.weight)} + {rate} × (<span class="data-colour">{written(factor.positive)}</span> −{' '}
          <span class="fantasy-colour">{written(factor.negative)}</span>) = <b>{written(factor.next)}</b>
        </p>
        {/* A sampled update would end somewhere else. */}
        <Button
          part="edge-move"
          disabled={gradient.value === 'sampled' || updates.value === updates.max}
          onClick={() => (updates.value += 1)}
        >
          {text.move}
        </Button>
      </div>
    </Panel>
  );
}
