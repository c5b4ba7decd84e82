//! One seed must give the same bits natively and in every browser.

use std::rc::Rc;

use rbm_lab::data::bars_and_stripes;
use rbm_lab::learn::Trainer;
use rbm_lab::settings::Settings;
use rbm_lab::store::write_model;

/// If a deliberate change moves these, raise `ENGINE_VERSION` with them.
const EXPECTED: (u32, [(&str, u64); 5]) = (
    2,
    [
        ("cd", 12027156091981679977),
        ("pcd", 388770573317050909),
        ("pt", 8403134883660887506),
        ("mcmc", 614737027778269826),
        ("exact", 13830620886533680372),
    ],
);

pub fn check() {
    let actual = EXPECTED.1.map(|(method, _)| {
        let hidden = if method == "exact" { "6" } else { "70" };
        let texts = [
            ("method", method),
            ("hidden", hidden),
            // Few chains and large weights, so that sums are also shared between rows and corrected for flips.
            ("chains", "6"),
            ("initialSpread", "3"),
            ("k", "2"),
            ("momentum", "0.5"),
            ("weightDecay", "0.001"),
            ("burnIn", "3"),
        ];
        let mut trainer = Trainer::new(Rc::new(bars_and_stripes(7)), Settings::default().with(texts).unwrap()).unwrap();
        for _ in 0..100 {
            trainer.update(0).unwrap();
        }
        let fnv_1a = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
        (method, write_model(trainer.rbm()).unwrap().iter().fold(0xcbf2_9ce4_8422_2325, fnv_1a))
    });
    assert_eq!((rbm_lab::ENGINE_VERSION, actual), EXPECTED);
}
