//! One part of the files, surveyed: ready to be previewed, or turned into a set.

use super::catalog::{Catalog, Split};
use super::corrections::{Corrections, LabelChoice, Layout};
use super::entry::Progress;
use super::error::{Cause, Refusal};
use super::failure::ReadFailure;
use super::format::Format;
use super::labels::{Labelling, Labels, MAX_CLASSES};
use super::plan::Plan;
use super::report::{Class, Column, LabelOrigin, Note, Preview, Understanding};
use super::scale::Scale;
use super::source::Source;
use super::survey::Survey;
use super::table::UNNAMED;
use super::text;
use crate::data::{Dataset, Shape};
use crate::kernels::BitMatrix;
use crate::limits::MAX_VISIBLE;

/// Every worker that samples pixels holds a copy of the grey levels.
const MAX_GREY_BYTES: usize = 256 << 20;

pub struct Imported {
    pub dataset: Dataset,
    pub understanding: Understanding,
    pub classes: Vec<Class>,
}

pub struct SurveyedPart {
    part: usize,
    picture_size: Option<Shape>,
    layout: Layout,
    source: Source,
    survey: Survey,
    /// From another file, which is then named, or from the folders of pictures.
    labels_beside: Option<(Option<String>, Labels)>,
}

impl SurveyedPart {
    pub fn cached<'a>(
        cache: &'a mut Option<Self>,
        catalog: &Catalog,
        corrections: &Corrections,
        progress: Progress,
    ) -> Result<&'a Self, Refusal> {
        let part = catalog.choose(corrections.part.as_deref())?;
        let picture_size = corrections.shape.flatten().filter(|_| catalog.parts[part].is_pictures());
        let layout = corrections.layout;
        let is_same = |kept: &Self| (kept.part, kept.picture_size, kept.layout) == (part, picture_size, layout);
        if let Some(surveyed) = cache.take().filter(is_same) {
            return Ok(cache.insert(surveyed));
        }
        if catalog.parts[part].is_list() && layout.cut.is_none() {
            return Err(Cause::OnlyLabels.in_file(&catalog.parts[part].name));
        }
        let source = catalog.parts[part].open(picture_size, layout, progress)?;
        let survey = Survey::of(&source, progress)?;
        let labels_beside = catalog.labels_for(&catalog.parts[part], survey.rows)?;
        Ok(cache.insert(Self { part, picture_size, layout, source, survey, labels_beside }))
    }

    pub fn preview(&self, catalog: &Catalog, corrections: &Corrections) -> Result<Preview, Refusal> {
        let plan = self.plan(corrections)?;
        let labels = match (&plan.label, self.labels_beside(corrections)) {
            (Some(columns), _) => self.survey.sample().map(|row| row.label(columns.clone())).collect(),
            (None, Some((_, Labels { classes, names }))) => {
                self.survey.sample().zip(classes).map(|(_, class)| names[class].clone()).collect()
            }
            (None, None) => Vec::new(),
        };
        Ok(Preview { understanding: self.understand(catalog, corrections, &plan), bits: self.sample(&plan), labels })
    }

    pub fn import(
        &self,
        catalog: &Catalog,
        corrections: &Corrections,
        with_grey: bool,
        progress: Progress,
    ) -> Result<Imported, Refusal> {
        let plan = self.plan(corrections)?;
        let (rows, units) = (self.survey.rows, plan.units.len());
        let changed = || Cause::from(ReadFailure::ChangedWhileRead);
        let mut bits = BitMatrix::zeros(rows, units);
        let mut grey =
            (with_grey && self.may_have_grey(&plan) && self.grey_fits(&plan)).then(|| Vec::with_capacity(rows * units));
        let (mut labelling, mut done) = (Labelling::default(), 0);
        self.source.scan(progress, &mut |row| {
            if done == rows {
                return Err(changed());
            }
            plan.write_bits(row.values, bits.row_mut(done));
            grey.iter_mut().for_each(|grey| grey.extend(plan.levels(row.values)));
            plan.label.iter().for_each(|columns| labelling.push(row.label(columns.clone())));
            done += 1;
            Ok(())
        })?;
        if done < rows {
            return Err(self.source.refuse(changed()));
        }

        let mut understanding = self.understand(catalog, corrections, &plan);
        let labels = match plan.label {
            Some(_) => labelling.finish(),
            None => self.labels_beside(corrections).map(|(_, labels)| labels.clone()),
        };
        if plan.label.is_some() && labels.is_none() {
            understanding.notes.push(Note::TooManyClasses);
        }
        let classes = labels.as_ref().map(count_classes).unwrap_or_default();
        let grey = grey.filter(|grey| grey.iter().any(|&level| level != 0 && level != u8::MAX));
        let label_names = labels.as_ref().map(Labels::names_unless_numbers).unwrap_or_default();
        let dataset = Dataset {
            bits,
            grey,
            labels: labels.map(|labels| labels.classes),
            label_names,
            shape: plan.shape,
            source: None,
        };
        Ok(Imported { dataset, understanding, classes })
    }

    fn plan(&self, corrections: &Corrections) -> Result<Plan, Refusal> {
        Plan::new(&self.source, &self.survey, corrections).map_err(|cause| self.source.refuse(cause))
    }

    fn labels_beside(&self, corrections: &Corrections) -> Option<&(Option<String>, Labels)> {
        self.labels_beside.as_ref().filter(|_| corrections.label != Some(LabelChoice::None))
    }

    /// Those that are text.
    fn label_names(&self, corrections: &Corrections, plan: &Plan) -> impl Iterator<Item = &String> {
        let within = plan.label.as_ref().and_then(|columns| self.survey.words[columns.start].as_ref());
        let beside = self.labels_beside(corrections).into_iter().flat_map(|(_, labels)| labels.names.values());
        within.into_iter().flat_map(|words| &words.distinct).chain(beside)
    }

    fn sample(&self, plan: &Plan) -> Vec<u8> {
        let rows = self.survey.sample();
        rows.flat_map(|row| plan.units.iter().map(|&column| u8::from(plan.is_on(row.values[column])))).collect()
    }

    fn may_have_grey(&self, plan: &Plan) -> bool {
        plan.scale.high > 1.0 || plan.units.iter().any(|&column| self.survey.fractions[column] > 0)
    }

    fn grey_fits(&self, plan: &Plan) -> bool {
        self.survey.rows.saturating_mul(plan.units.len()) <= MAX_GREY_BYTES
    }

    fn understand(&self, catalog: &Catalog, corrections: &Corrections, plan: &Plan) -> Understanding {
        let (part, count) = (&catalog.parts[self.part], self.source.columns());
        let column = |index: usize| Column {
            number: index + 1,
            name: self.source.names().get(index).filter(|name| !["", UNNAMED].contains(&name.as_str())).cloned(),
        };
        let mut is_unit = vec![false; count];
        plan.units.iter().for_each(|&index| is_unit[index] = true);
        let label = plan.label.clone().unwrap_or_default();
        let within = match label.len() {
            0 => None,
            1 => Some(LabelOrigin::Column { column: column(label.start) }),
            _ => Some(LabelOrigin::OneHot { first: label.start + 1, last: label.end }),
        };
        let beside = self.labels_beside(corrections).map(|(name, _)| match name {
            Some(name) => LabelOrigin::File { name: name.clone() },
            None => LabelOrigin::Folders,
        });
        let test_part = catalog.split(Split::Test).filter(|&test| test != self.part);
        Understanding {
            format: match part.format {
                Format::Idx => "idx",
                Format::Npy | Format::Zip => "npy",
                Format::Mat => "mat",
                Format::Text => "table",
                Format::Picture => "pictures",
            },
            part: part.name.clone(),
            parts: catalog.part_names(),
            test_part: test_part.map(|test| catalog.parts[test].name.clone()),
            rows: self.survey.rows,
            units: plan.units.len(),
            shape: plan.shape,
            labels: within.or(beside),
            ignored: (0..count).filter(|&index| !is_unit[index] && !label.contains(&index)).map(column).collect(),
            label_choices: (0..count).filter(|_| self.source.shape().is_none()).map(column).collect(),
            low: plan.scale.low,
            high: plan.scale.high,
            threshold: plan.threshold,
            notes: self.notes(catalog, corrections, plan),
        }
    }

    fn notes(&self, catalog: &Catalog, corrections: &Corrections, plan: &Plan) -> Vec<Note> {
        let sample = self.sample(plan);
        let on = sample.iter().filter(|&&bit| bit == 1).count();
        let is_emnist = catalog.parts[self.part].name.to_ascii_lowercase().contains("emnist");
        let (survey, is_laid_out) = (&self.survey, self.layout != Layout::default() || self.source.shape().is_some());
        let has_three_values = plan.scale == Scale::SPINS
            && plan.units.iter().all(|&column| survey.fractions[column] == 0)
            && plan.units.iter().any(|&column| survey.zeros[column] > 0);
        // Round numbers of examples are often squares too, and sizes of pictures are seldom round.
        let rows_are_pixels = (256..=MAX_VISIBLE).contains(&survey.rows)
            && survey.rows.isqrt().pow(2) == survey.rows
            && !survey.rows.is_multiple_of(100);
        let first_label = plan.label.as_ref().map_or(0, |columns| columns.start);
        let doubts = [
            (!plan.scale.is_usual(), Note::UnusualScale),
            (plan.is_label_guessed, Note::GuessedLabel { column: first_label + 1 }),
            (has_three_values && corrections.threshold.is_none(), Note::ThreeValues),
            (survey.rows == 1 && !is_laid_out, Note::OneRow),
            (rows_are_pixels && plan.shape.is_none() && !is_laid_out, Note::MaybeColumns),
            (self.label_names(corrections, plan).any(|name| text::has_spelled_bytes(name)), Note::LabelsNotUtf8),
            (plan.shape.is_some() && 4 * on > 3 * sample.len(), Note::MostlyOn),
            (on == 0, Note::AllOff),
            (is_emnist && !corrections.transpose, Note::LooksLikeEmnist),
            (self.may_have_grey(plan) && !self.grey_fits(plan), Note::GreyDropped),
        ];
        let mut notes = self.source.notes();
        notes.extend(
            catalog.skipped.first().map(|first| Note::Skipped { count: catalog.skipped.len(), first: first.clone() }),
        );
        notes.extend(doubts.into_iter().filter_map(|(applies, note)| applies.then_some(note)));
        notes
    }
}

fn count_classes(labels: &Labels) -> Vec<Class> {
    let mut rows = [0; MAX_CLASSES];
    labels.classes.iter().for_each(|&class| rows[usize::from(class)] += 1);
    let class = |(&number, name): (&u8, &String)| Class { number, name: name.clone(), rows: rows[usize::from(number)] };
    labels.names.iter().map(class).collect()
}
