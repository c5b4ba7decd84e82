use wide::f32x4;

use super::strip::Strip;
use super::{Matrix, Vector};

/// G′ = G − λ gαᵀ − gβ μᵀ,  gα′ = gα − G′ᵀλ,  gβ′ = gβ − G′μ, worked out as the weights' gradient G passes by.
pub struct Centring<'a> {
    mu: &'a Vector,
    lambda: &'a Vector,
    plain_alpha: Vector,
    g_alpha: &'a mut Vector,
    g_beta: &'a mut Vector,
    /// G′μ over the present panel's rows so far.
    g_mu: Strip,
}

impl<'a> Centring<'a> {
    /// G has a row for each entry of `g_alpha` and `mu`, and a column for each entry of `g_beta` and `lambda`.
    pub fn new(g_alpha: &'a mut Vector, g_beta: &'a mut Vector, mu: &'a Vector, lambda: &'a Vector) -> Self {
        Self { mu, lambda, plain_alpha: g_alpha.clone(), g_alpha, g_beta, g_mu: Strip::ZERO }
    }

    pub fn centre(mut self, gradient: &mut Matrix) {
        (0..gradient.panel_count()).for_each(|panel| self.centre_tile(panel, 0, gradient.panel_mut(panel)));
    }

    /// Each panel's rows must come in order.
    #[inline(never)]
    pub(super) fn centre_tile(&mut self, panel: usize, first_row: usize, tile: &mut [Strip]) {
        let (rows, lambda) = (first_row..first_row + tile.len(), self.lambda.strips()[panel]);
        let g_beta = &mut self.g_beta.strips_mut()[panel];
        let (mu, plain_alpha) = (&self.mu[rows.clone()], &self.plain_alpha[rows.clone()]);
        // Two registers of every row at a time, so that all that belongs to their columns stays in registers.
        for pair in 0..4 {
            let of_pair = |strip: &Strip| strip.0.as_chunks::<2>().0[pair];
            let (lambda, g_beta, mut g_mu) = (of_pair(&lambda), of_pair(g_beta), of_pair(&self.g_mu));
            for ((g, &mu), &plain_alpha) in tile.iter_mut().zip(mu).zip(plain_alpha) {
                let (g, mu, plain_alpha) =
                    (&mut g.0.as_chunks_mut::<2>().0[pair], f32x4::splat(mu), f32x4::splat(plain_alpha));
                for i in 0..2 {
                    g[i] = g[i] - lambda[i] * plain_alpha - g_beta[i] * mu;
                    g_mu[i] += g[i] * mu;
                }
            }
            self.g_mu.0.as_chunks_mut().0[pair] = g_mu;
        }
        for (g, g_alpha) in tile.iter().zip(&mut self.g_alpha[rows.clone()]) {
            *g_alpha -= (*g * lambda).sum();
        }
        if rows.end == self.mu.len() {
            *g_beta = *g_beta - std::mem::replace(&mut self.g_mu, Strip::ZERO);
        }
    }
}
