//! One part of the files, surveyed: ready to be turned into a set, whole or only its first rows.

use std::collections::BTreeMap;

use super::catalog::{Catalog, Part};
use super::conversion::RowLayout;
use super::converter::{Converter, NEARLY_BLANK};
use super::corrections::Corrections;
use super::error::{Cause, Refusal};
use super::failure::ReadFailure;
use super::file::OnProgress;
use super::labels::LabelCollector;
use super::report::{Class, Note, Understanding};
use super::source::RowSource;
use super::survey::{SAMPLE_ROWS, Survey};
use super::text;
use crate::data::Dataset;
use crate::kernels::BitMatrix;

/// Every worker that samples pixels holds a copy of the grey levels.
const MAX_GREY_BYTES: usize = 256 << 20;

pub struct Imported {
    pub dataset: Dataset,
    pub held_out: Option<Dataset>,
    pub understanding: Understanding,
    pub classes: Vec<Class>,
}

pub struct SurveyedPart {
    pub part: usize,
    layout: RowLayout,
    source: RowSource,
    survey: Survey,
    /// From another file or from the folders of pictures, with its name.
    labels_beside: Option<(String, LabelCollector)>,
}

impl SurveyedPart {
    /// Unless the user has said which way round the examples lie, it is the way that gives each of them a label.
    pub fn new(catalog: &Catalog, part: usize, given: &Corrections, progress: OnProgress) -> Result<Self, Refusal> {
        let data = &catalog.parts[part];
        let layout = given.known.as_ref().map_or(given.layout, |known| known.layout_for(data.format, given.layout));
        // A list alone is taken for labels, unless it is to be cut into rows.
        if data.sizes().len() == 1 && layout.cut.is_none() {
            return Err(Cause::OnlyLabels.in_file(&data.name));
        }
        let survey_as = |layout: RowLayout| {
            let source = data.open(layout, given, progress)?;
            let survey = Survey::of(&source, progress)?;
            let labels_beside = catalog.labels_for(data, survey.rows)?;
            Ok(Self { part, layout, source, survey, labels_beside })
        };
        let usual = survey_as(layout);
        if usual.is_ok() || layout.columns.is_some() || catalog.label_file(data).is_none() {
            return usual;
        }
        let other = survey_as(RowLayout { columns: Some(!data.usually_has_rows_last()), ..layout });
        other.ok().filter(|other| other.labels_beside.is_some()).map_or(usual, Ok)
    }

    /// The first `most_rows` rows as a set.
    pub fn convert(
        &self,
        catalog: &Catalog,
        given: &Corrections,
        most_rows: usize,
        with_grey: bool,
        progress: OnProgress,
    ) -> Result<Imported, Refusal> {
        let (part, Self { source, survey, .. }) = (&catalog.parts[self.part], self);
        let (facts, in_file) = (&source.facts, |cause: Cause| cause.in_file(&part.name));
        let converter = Converter::new(part, self.layout, facts, survey, given).map_err(in_file)?;
        self.check_way_round(&converter, catalog.label_file(part), given).map_err(in_file)?;
        let (rows, units) = (survey.rows.min(most_rows), converter.units.len());
        let may_have_grey = converter.conversion.scale.high > 1.0 || survey.has_fractions(&converter.units);
        let grey_fits = survey.rows.saturating_mul(units) <= MAX_GREY_BYTES;
        let mut grey = (with_grey && may_have_grey && grey_fits).then(|| Vec::with_capacity(rows * units));
        let (mut bits, mut within, mut done) = (BitMatrix::zeros(rows, units), LabelCollector::default(), 0);
        let changed = || Cause::from(ReadFailure::ChangedWhileRead);
        source.scan(most_rows, converter.label.first().copied(), progress, &mut |row| {
            if done == rows {
                return Err(changed());
            }
            converter.write_bits(row.values, bits.row_mut(done));
            grey.iter_mut().for_each(|grey| grey.extend(converter.levels(row.values)));
            if !converter.label.is_empty() {
                within.push(row.label(&converter.label));
            }
            done += 1;
            Ok(())
        })?;
        if done < rows {
            return Err(in_file(changed()));
        }

        let is_beside = converter.label.is_empty() && given.label.as_deref() != Some("none");
        let beside = self.labels_beside.as_ref().filter(|_| is_beside);
        let collector = beside.map(|(_, collector)| collector).or((within.rows() > 0).then_some(&within));
        let mut conversion = converter.conversion;
        let (labels, names) = collector.and_then(|collector| collector.finish(&conversion.classes)).unzip();
        conversion.classes = names.clone().unwrap_or(conversion.classes);

        let sample = bits.slice(0..SAMPLE_ROWS).to_bytes();
        let (on, is_picture) = (sample.iter().filter(|&&bit| bit == 1).count(), conversion.shape.is_some());
        let (is_proposed, is_emnist) = (given.known.is_none(), part.name.to_lowercase().contains("emnist"));
        let doubts = [
            (is_proposed && given.scale.is_none() && !conversion.scale.is_usual(), Note::UnusualScale),
            (is_proposed && survey.rows == 1 && facts.shape.is_none() && self.layout.cut.is_none(), Note::OneRow),
            (conversion.classes.iter().any(|name| name.contains(text::SPELLED_BYTE)), Note::LabelsNotUtf8),
            (is_picture && 4 * on > 3 * sample.len(), Note::MostlyOn),
            (on == 0 || is_picture && NEARLY_BLANK * on < sample.len(), Note::MostlyOff),
            (is_proposed && is_emnist && !conversion.transpose, Note::LooksLikeEmnist),
            (may_have_grey && !grey_fits, Note::GreyDropped),
            (collector.is_some() && labels.is_none(), Note::TooManyClasses),
        ];
        let count = catalog.skipped.len();
        let skipped = catalog.skipped.first().cloned().map(|first| Note::Skipped { count, first });
        let doubts = doubts.into_iter().filter_map(|(applies, note)| applies.then_some(note));
        let shape = conversion.shape.map(|shape| if conversion.transpose { shape.transposed() } else { shape });
        let understanding = Understanding {
            conversion,
            part: part.name.clone(),
            test_part: catalog.test_part(self.part).map(|test| catalog.parts[test].name.clone()),
            rows: survey.rows,
            units,
            shape,
            names: facts.shape.is_none().then(|| facts.names.clone()),
            labels_beside: beside.map(|(name, _)| name.clone()),
            notes: facts.notes.iter().cloned().chain(skipped).chain(doubts).collect(),
        };
        let dataset = Dataset {
            grey: grey.filter(|grey| grey.iter().any(|&level| level != 0 && level != u8::MAX)),
            labels: labels.map(|labels| labels[..rows].to_vec()),
            label_names: names.unwrap_or_default(),
            ..Dataset::from_bits(bits, shape)
        };
        Ok(Imported { classes: count_classes(&dataset), dataset, held_out: None, understanding })
    }

    /// Asks about rows that look more like columns, unless the user, a header or labels have told them apart.
    fn check_way_round(&self, converter: &Converter, list: Option<&Part>, given: &Corrections) -> Result<(), Cause> {
        let (facts, rows, units) = (&self.source.facts, self.survey.rows as u64, converter.units.len() as u64);
        let is_stated = given.known.is_some() || given.shape.is_some() || given.label.is_some();
        let has_sign = !converter.label.is_empty() || self.labels_beside.is_some() || !facts.names.is_empty();
        let is_open = self.layout.columns.is_none() && self.layout.cut.is_none() && facts.ground.is_none();
        // A square such as 784 suggests pixels. But 400 and 10,000 are squares too, and those are more often counts of
        // examples.
        let is_picture = |size: u64| size >= 128 && size.isqrt().pow(2) == size && !size.is_multiple_of(100);
        let is_odd = rows >= 3 && units >= 128.max(12 * rows) || is_picture(rows) && (units >= 64 || rows == 784);
        let has_list = list.is_some_and(|list| list.sizes().first() == Some(&units));
        let ends = (facts.shape.is_none() && (is_odd || has_list) && !is_picture(units)).then_some([rows, units]);
        let doubt = facts.doubtful_ends.or(ends).filter(|_| is_open && !is_stated && !has_sign);
        doubt.map_or(Ok(()), |[first, last]| Err(Cause::WhichWayRound { first, last }))
    }
}

fn count_classes(dataset: &Dataset) -> Vec<Class> {
    let mut classes = BTreeMap::new();
    for (row, &number) in dataset.labels.iter().flatten().enumerate() {
        let first = || Class { number, name: dataset.class_of(row).unwrap_or_default(), rows: 0 };
        classes.entry(number).or_insert_with(first).rows += 1;
    }
    classes.into_values().collect()
}
