//! A set as an RBM with label units, or with layers below it, sees it. The RBM needs to know of neither.

use std::sync::Arc;

use super::dataset::{Dataset, EncodingSource};
use crate::error::check_size;
use crate::kernels::{Random, Stream};
use crate::limits::{MAX_LAYERS, MAX_VISIBLE};
use crate::model::{Encoder, Net};
use crate::{Error, Result};

impl Dataset {
    /// The encoder for a new RBM on this set, on top of `below` if that is given.
    pub fn new_encoder(&self, below: Option<&Net>, has_label_units: bool) -> Result<Encoder> {
        below.map_or(Ok(()), |net| Error::check_width(net.pixels(), self.columns()))?;
        let layers = below.map(Net::frozen).unwrap_or_default();
        check_size("the number of layers", layers.len() as u64 + 1, MAX_LAYERS)?;
        let classes = if has_label_units { self.classes() } else { Vec::new() };
        if has_label_units && classes.len() < 2 {
            return Err(Error::NeedsLabels { found: classes.len() });
        }
        Ok(Encoder { layers, classes })
    }

    /// The name of a row's class, if the set has labels.
    pub fn class_of(&self, row: usize) -> Option<String> {
        self.labels.as_ref().map(|labels| self.name_of(labels[row]))
    }

    fn name_of(&self, label: u8) -> String {
        self.label_names.get(usize::from(label)).cloned().unwrap_or_else(|| label.to_string())
    }

    fn classes(&self) -> Vec<String> {
        let labels = self.labels.as_deref().unwrap_or_default();
        (0..=u8::MAX).filter(|label| labels.contains(label)).map(|label| self.name_of(label)).collect()
    }

    /// For each row, the place of its class among `classes`. They are matched by name, since two sets may number them
    /// differently.
    pub fn label_units(&self, classes: &[String]) -> Vec<Option<u8>> {
        let unit_of = |label| classes.iter().position(|class| *class == self.name_of(label)).map(|unit| unit as u8);
        let units: Vec<_> = (0..=u8::MAX).map(unit_of).collect();
        self.labels.iter().flatten().map(|&label| units[usize::from(label)]).collect()
    }

    /// Drops the rows that an RBM with these label units has no unit for.
    pub fn with_known_classes(self, classes: &[String]) -> Result<Self> {
        if classes.is_empty() {
            return Ok(self);
        }
        let units = self.label_units(classes);
        self.keep((0..units.len()).filter(|&row| units[row].is_some()).collect())
    }

    /// Its bits are one fixed draw of the code. Training draws a new one each time.
    pub fn encoded(self, encoder: Encoder) -> Result<Self> {
        if encoder.is_plain() {
            return Ok(self);
        }
        if !encoder.classes.is_empty() && self.labels.is_none() {
            return Err(Error::NeedsLabels { found: 0 });
        }
        let known = |(row, unit): (usize, Option<u8>)| {
            let name = || self.class_of(row).unwrap_or_default();
            unit.ok_or_else(|| Error::UnknownClass { name: name(), classes: encoder.classes.clone() })
        };
        let label_units = match encoder.classes[..] {
            [] => Vec::new(),
            _ => self.label_units(&encoder.classes).into_iter().enumerate().map(known).collect::<Result<_>>()?,
        };
        let source = EncodingSource { rows: self, encoder, label_units };

        const AT_ONCE: usize = 256;
        let (rows, random) = (&source.rows, &mut Random::new(0, Stream::FixedPixels, 1));
        let mut block = |first: usize| source.encode(&rows.bits.slice(first..first + AT_ONCE), first.., random);
        let mut bits = block(0);
        check_size("the number of visible units", bits.columns() as u64, MAX_VISIBLE)?;
        (AT_ONCE..rows.rows()).step_by(AT_ONCE).for_each(|first| bits.append(&block(first)));
        let (labels, label_names) = (rows.labels.clone(), rows.label_names.clone());
        Ok(Self { labels, label_names, source: Some(Arc::new(source)), ..Self::from_bits(bits, None) })
    }

    /// The rows before any encoding.
    pub fn pictures(&self) -> &Self {
        self.source.as_ref().map_or(self, |source| &source.rows)
    }

    pub fn encoder(&self) -> Encoder {
        self.source.as_ref().map(|source| source.encoder.clone()).unwrap_or_default()
    }

    pub fn label_unit_count(&self) -> usize {
        self.source.as_ref().map_or(0, |source| source.encoder.classes.len())
    }
}
