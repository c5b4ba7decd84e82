use crate::kernels::{Matrix, Vector};

/// How far one update moved each parameter.
#[derive(Debug, Clone, PartialEq)]
pub struct UpdateStep {
    /// ΔW, with a row for each *visible* unit.
    pub weights: Matrix,
    pub visible_bias: Vector,
    pub hidden_bias: Vector,
}

impl UpdateStep {
    pub fn zeros(visible: usize, hidden: usize) -> Self {
        let weights = Matrix::zeros(visible, hidden);
        Self { weights, visible_bias: Vector::zeros(visible), hidden_bias: Vector::zeros(hidden) }
    }
}
