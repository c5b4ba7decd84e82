// Mistakes that the tests must notice. Each is [name, file in src/, the likeliest test file, right, wrong], where
// `right` is an expression that stands once in the file.
// prettier-ignore
export const MISTAKES = [
  ['the negative phase added', 'learn/gradient.rs', 'kernels', '-1.0 / fantasy.visible.rows() as f32', '1.0 / fantasy.visible.rows() as f32'],
  ['the negative phase divided by the batch', 'learn/gradient.rs', 'kernels', 'fantasy.visible.rows() as f32', 'data.visible.rows() as f32'],
  ['descent for ascent', 'kernels/ascent.rs', 'learning', '*parameter += *step', '*parameter -= *step'],
  ['weight decay pushing outwards', 'learn/optimizer.rs', 'learning', 'gradient - parameter * decay', 'gradient + parameter * decay'],
  ['decay on the biases', 'learn/optimizer.rs', 'learning', 'Self { weight_decay: 0.0, ..self }', 'self'],
  ['a rate that never fades', 'learn/optimizer.rs', 'methods', 'unfaded(updates, settings)', '1.0'],
  ['centring without its μ term', 'kernels/outer_products.rs', 'learning', '*g - *lambda * g_alpha - *g_beta * mu', '*g - *lambda * g_alpha'],
  ['k − 1 steps', 'sample/gibbs.rs', 'learning', '(1..steps)', '2..steps'],
  ['k − 1 steps in the plain RBM', 'model/plain.rs', 'learning', '(0..k)', '1..k'],
  ['k − 1 steps in the KL estimate', 'measure/mixture.rs', 'kl_estimator', 'Gibbs::new(rbm, random).run(&starts, k)', 'Gibbs::new(rbm, random).run(&starts, k.saturating_sub(1))'],
  ['stale hidden probabilities in the negative phase', 'learn/trainer.rs', 'learning', 'Phase::of(&mut gibbs, chains.visible)',
    'if chains.visible.rows() == data.visible.rows() { Phase { visible: chains.visible, p_hidden: data.p_hidden.clone() } } else { Phase::of(&mut gibbs, chains.visible) }'],
  ['persistent chains that do not persist', 'learn/negative.rs', 'learning', 'persistent.clone_from(&chains.visible)', '()'],
  ['no burn-in', 'learn/negative.rs', 'methods', 'settings.burn_in + settings.k', 'settings.k'],
  ['swaps accepted the wrong way round', 'sample/ladder.rs', 'methods', 'gains[chain] - losses[chain]', 'losses[chain] - gains[chain]'],
  ['AIS stepping at the temperature before', 'measure/annealing.rs', 'evaluation', 'self.models.step(&particles, next, self.random)', 'self.models.step(&particles, now, self.random)'],
  ['AIS stepping at full coldness', 'measure/annealing.rs', 'evaluation', 'self.models.particles(visible)', 'self.models.particles(self.models.step(&self.models.particles(visible), 1.0, self.random).visible)'],
  ['AIS averaging the logarithms', 'measure/annealing.rs', 'evaluation', 'self.models.base_log_z() + log_mean_exp(&logs)', 'self.models.base_log_z() + super::mean(&logs)'],
  ['a base Z without the hidden units', 'sample/tempered.rs', 'evaluation', 'std::f64::consts::LN_2', '0.0'],
  ['the minus of F on the weights only', 'model/rbm.rs', 'kernels', '-self.visible.bias_term(visible, row) - term', 'self.visible.bias_term(visible, row) - term'],
  ['an upper bound that keeps its own chain', 'measure/mixture.rs', 'evaluation', 'rest - without_own / rows as f64', 'rest - with_own / rows as f64'],
  ['H(P₀) taken as log N', 'measure/mixture.rs', 'evaluation', '-p * libm::log(p)', 'p * libm::log(rows.rows() as f64)'],
  ['units that went off added again', 'kernels/weighted_sums.rs', 'kernels', '*sum - lost', '*sum + lost'],
  ['a sampler too sure of its shortcut', 'kernels/logistic.rs', 'kernels', '0.061', '0.05'],
];
