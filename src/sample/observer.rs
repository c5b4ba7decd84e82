use crate::kernels::{BitMatrix, Uniforms};

/// Hears of block Gibbs steps as they are taken. It can only read, so being observed changes no bit of a run.
///
/// Each call covers all the chains, one to a row. A unit came on if its uniform number was below its probability.
pub trait Observer {
    fn chains_started(&mut self, visible: &BitMatrix);
    fn hidden_drawn(&mut self, states: &BitMatrix, uniforms: Uniforms);
    fn visible_drawn(&mut self, states: &BitMatrix, uniforms: Uniforms);
}
