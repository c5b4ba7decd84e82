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
        let (rows, lambda) = (first_row..first_row + tile.len(), &self.lambda.strips()[panel]);
        let g_beta = &mut self.g_beta.strips_mut()[panel];
        let pixels =
            self.mu[rows.clone()].iter().zip(&self.plain_alpha[rows.clone()]).zip(&mut self.g_alpha[rows.clone()]);
        for (g, ((&mu, &plain_alpha), g_alpha)) in tile.iter_mut().zip(pixels) {
            *g = *g - *lambda * plain_alpha - *g_beta * mu;
            *g_alpha -= (*g * *lambda).sum();
            self.g_mu = self.g_mu + *g * mu;
        }
        if rows.end == self.mu.len() {
            *g_beta = *g_beta - std::mem::replace(&mut self.g_mu, Strip::ZERO);
        }
    }
}
