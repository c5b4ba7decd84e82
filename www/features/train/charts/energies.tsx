import { measuresText } from '../../../ui/text/measures.ts';
import type { VIEW } from '../params.ts';
import { ACCURACY } from './accuracy.tsx';
import { LIKELIHOOD } from './likelihood.tsx';
import { SeriesView, type Measure } from './measure.tsx';

/** What a run should be judged by comes first. */
export const ENERGIES: Record<Exclude<typeof VIEW.params.energies.fallback, 'auto'>, Measure> = {
  accuracy: ACCURACY,
  likelihood: LIKELIHOOD,
  'free-energy': {
    words: () => ({
      title: measuresText.freeEnergy,
      caption: measuresText.freeEnergyCaption,
      math: [tex`F(v) = -\alpha^\top v - \sum_i \log(1 + e^{W_i \cdot v + \beta_i})`, tex`P(v) = e^{-F(v)} / Z`],
      explanation: measuresText.freeEnergyFormula,
    }),
    View: (props) => (
      <SeriesView
        {...props}
        series={[
          { label: measuresText.fantasy, colour: 'fantasy', of: (point) => point.fantasyFreeEnergy },
          { label: measuresText.data, colour: 'data', of: (point) => point.dataFreeEnergy },
          { label: measuresText.heldOut, colour: 'ink', dashed: true, of: (point) => point.heldOutFreeEnergy },
        ]}
      />
    ),
  },
  gap: {
    words: () => ({
      title: measuresText.gap,
      caption: measuresText.gapCaption,
      math: tex`\text{gap} = \data{\langle F \rangle_{P_0}} - \fantasy{\langle F \rangle_{P_k}}`,
      explanation: measuresText.gapFormula,
    }),
    View: (props) => (
      <SeriesView
        {...props}
        series={[{ label: measuresText.gap, colour: 'third', of: (point) => point.freeEnergyGap }]}
      />
    ),
  },
  reconstruction: {
    words: () => ({
      title: measuresText.reconstruction,
      caption: measuresText.reconstructionCaption,
      math: tex`\sum_j (v_j - P(v_j{=}1 \mid h))^2`,
      explanation: measuresText.reconstructionFormula,
    }),
    View: (props) => (
      <SeriesView
        {...props}
        series={[
          {
            label: measuresText.reconstruction,
            colour: 'fourth',
            unit: measuresText.squaredPixels,
            of: (point) => point.reconstructionError,
          },
        ]}
      />
    ),
  },
};
