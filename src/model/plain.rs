//! An RBM and CD-k with nothing clever in them. The fast kernels are tested against this.

/// States are slices of 0.0 and 1.0.
#[derive(Debug, Clone, PartialEq)]
pub struct PlainRbm {
    /// `weights[i][j]` joins hidden unit i to visible unit j.
    pub weights: Vec<Vec<f64>>,
    pub visible_bias: Vec<f64>,
    pub hidden_bias: Vec<f64>,
}

impl PlainRbm {
    /// E(v,h) = −(hᵀWv + αᵀv + βᵀh)
    pub fn energy(&self, v: &[f64], h: &[f64]) -> f64 {
        -(dot(h, &self.hidden_inputs(v)) + dot(&self.visible_bias, v))
    }

    /// F(v) = −αᵀv − Σᵢ softplus(Wᵢ·v + βᵢ), so that P(v) = exp(−F(v)) / Z
    pub fn free_energy(&self, v: &[f64]) -> f64 {
        -dot(&self.visible_bias, v) - self.hidden_inputs(v).into_iter().map(softplus).sum::<f64>()
    }

    pub fn hidden_inputs(&self, v: &[f64]) -> Vec<f64> {
        self.weights.iter().zip(&self.hidden_bias).map(|(row, bias)| dot(row, v) + bias).collect()
    }

    pub fn visible_inputs(&self, h: &[f64]) -> Vec<f64> {
        let from_hidden = |j: usize| self.weights.iter().zip(h).map(|(row, h)| row[j] * h).sum::<f64>();
        self.visible_bias.iter().enumerate().map(|(j, bias)| from_hidden(j) + bias).collect()
    }

    pub fn p_hidden_given(&self, v: &[f64]) -> Vec<f64> {
        self.hidden_inputs(v).into_iter().map(sigmoid).collect()
    }

    pub fn p_visible_given(&self, h: &[f64]) -> Vec<f64> {
        self.visible_inputs(h).into_iter().map(sigmoid).collect()
    }

    /// One block Gibbs step: h from v, then v from h.
    pub fn gibbs_step(&self, v: &[f64], uniform: &mut impl FnMut() -> f64) -> Vec<f64> {
        let mut sample = |p: Vec<f64>| p.into_iter().map(|p| f64::from(uniform() < p)).collect::<Vec<_>>();
        let h = sample(self.p_hidden_given(v));
        sample(self.p_visible_given(&h))
    }

    /// One CD-k update: the fantasy particles are the data after k steps.
    pub fn cd_update(&mut self, data: &[Vec<f64>], k: usize, rate: f64, uniform: &mut impl FnMut() -> f64) {
        let after_k_steps = |v: &Vec<f64>| (0..k).fold(v.clone(), |v, _| self.gibbs_step(&v, uniform));
        let fantasy: Vec<_> = data.iter().map(after_k_steps).collect();
        self.learn(data, &fantasy, rate);
    }

    /// Lowers the energy of the data (positive phase) and raises that of the fantasy (negative phase).
    pub fn learn(&mut self, data: &[Vec<f64>], fantasy: &[Vec<f64>], rate: f64) {
        let before = self.clone();
        for (particles, signed_rate) in [(data, rate), (fantasy, -rate)] {
            let share = signed_rate / particles.len() as f64;
            for v in particles {
                self.push(v, &before.p_hidden_given(v), share);
            }
        }
    }

    /// Adds `share` times one particle's statistics: v, h and their products.
    pub fn push(&mut self, v: &[f64], h: &[f64], share: f64) {
        add_scaled(&mut self.visible_bias, share, v);
        add_scaled(&mut self.hidden_bias, share, h);
        self.weights.iter_mut().zip(h).for_each(|(row, h)| add_scaled(row, share * h, v));
    }
}

pub fn sigmoid(x: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-x))
}

/// ln(1 + eˣ), written so that it cannot overflow.
pub fn softplus(x: f64) -> f64 {
    x.max(0.0) + libm::log1p(libm::exp(-x.abs()))
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn add_scaled(target: &mut [f64], factor: f64, values: &[f64]) {
    target.iter_mut().zip(values).for_each(|(target, value)| *target += factor * value);
}
