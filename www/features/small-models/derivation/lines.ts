// The lines of each derivation. src/small_models/derivations.rs works out the value of each, in the same order.
import type { Derivations } from '#engine';

export type DerivationName = keyof Derivations;

/** The quantity, and then each thing that it equals. */
export const LINES: Record<DerivationName, [subject: MathMl, ...lines: MathMl[]]> = {
  factors: [
    tex`P(v,h)`,
    tex`\tfrac1Z \prod_C \psi_C`,
    tex`\tfrac1Z \, \exp \sum_C \log \psi_C`,
    tex`\tfrac1Z \, e^{-E(v,h)}`,
    tex`\tfrac1Z \, \exp\big(\sum_j \alpha_j v_j + \sum_i \beta_i h_i + \sum_{ij} W_{ij} h_i v_j\big)`,
    tex`\tfrac1Z \prod_j e^{\alpha_j v_j} \prod_i e^{\beta_i h_i} \prod_{ij} e^{W_{ij} h_i v_j}`,
  ],
  sigmoid: [
    tex`P(h_i{=}1 \mid v)`,
    tex`P(h_i{=}1, v) \,/\, P(v)`,
    tex`\sum_{h:\,h_i=1} e^{-E(v,h)} \,/\, \sum_h e^{-E(v,h)}`,
    tex`e^{x_i} \prod_{k \ne i} (1 + e^{x_k}) \,/\, \prod_k (1 + e^{x_k})`,
    tex`e^{x_i} \,/\, (1 + e^{x_i})`,
    tex`\sigma\big(\beta_i + \sum_j W_{ij} v_j\big)`,
  ],
  softplus: [
    tex`-F(v)`,
    tex`\log \sum_h e^{-E(v,h)}`,
    tex`\alpha^\top v + \log \sum_h \prod_i e^{h_i x_i}`,
    tex`\alpha^\top v + \log \prod_i (1 + e^{x_i})`,
    tex`\alpha^\top v + \sum_i \operatorname{softplus}(x_i)`,
  ],
  'log-z': [
    tex`\partial \log Z / \partial W_{ij}`,
    tex`\partial \log \sum_{v,h} e^{-E(v,h)}`,
    tex`\partial Z \,/\, Z`,
    tex`\sum_{v,h} e^{-E(v,h)} \, \partial(-E) \,/\, Z`,
    tex`\sum_{v,h} P(v,h) \, h_i v_j = \fantasy{\langle h_i v_j \rangle_\text{model}}`,
  ],
  kl: [
    tex`\KL{\data{P_0}}{P}`,
    tex`\sum_v \data{P_0(v)} \, \log \big(\data{P_0(v)} / P(v)\big)`,
    tex`\sum_v \data{P_0(v)} \, \log \data{P_0(v)} - \sum_v \data{P_0(v)} \, \log P(v)`,
    tex`-H(\data{P_0}) - \tfrac1N \sum_n \log P(\data{v_n})`,
  ],
  gradient: [
    tex`\partial \log P(v) / \partial W_{ij}`,
    tex`\partial \log \big(\sum_h e^{-E(v,h)} / Z\big)`,
    tex`\data{\partial \log \sum_h e^{-E(v,h)}} - \fantasy{\partial \log Z}`,
    tex`\data{\sum_h e^{-E} h_i v_j / \sum_h e^{-E}} - \fantasy{\sum_{v,h} e^{-E} h_i v_j / Z}`,
    tex`\data{\sum_h P(h|v) \, h_i v_j} - \fantasy{\sum_v P(v) \sum_h P(h|v) \, h_i v_j}`,
    tex`\data{P(h_i{=}1|v) \, v_j} - \fantasy{\sum_v P(v) \, P(h_i{=}1|v) \, v_j}`,
  ],
  annealing: [
    tex`Z`,
    tex`\sum_v f_1(v), \quad f_c(v) = \sum_h e^{-c\,E(v,h)}`,
    tex`Z_0 \, \fantasy{\langle f_1 / f_0 \rangle_0}`,
    tex`Z_{1/2} \cdot Z_1 / Z_{1/2}`,
    tex`Z_0 \, \fantasy{\langle f_{1/2} / f_0 \rangle_0} \cdot \fantasy{\langle f_1 / f_{1/2} \rangle_{1/2}}`,
    tex`Z_0 \, \fantasy{\big\langle \tfrac{f_{1/2}(v)}{f_0(v)} \, \tfrac{f_1(v')}{f_{1/2}(v')} \big\rangle_\text{runs}}`,
  ],
};
