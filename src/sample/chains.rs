use crate::kernels::BitMatrix;

/// Many chains after a step, one to a row. `visible` was sampled from `hidden`.
#[derive(Debug, Clone, PartialEq)]
pub struct Chains {
    pub hidden: BitMatrix,
    pub visible: BitMatrix,
}
