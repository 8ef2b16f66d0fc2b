//! The report on lines whose outcome is a number.

use anyhow::{Result, ensure};
use prob_core::{Dist, Prob, Quantity, to_f64};
use trpg_dice::{Expression, Line};

use super::{
    Extras, Figure,
    bins::Bins,
    histogram::histogram,
    identity,
    question::{Question, Show},
    title, with_data,
};
use crate::{
    Screen,
    args::SvgArg,
    chart::{Axis, Bars},
    report::{Format, Report, Table, Value, number::number},
};

const MOST_ROWS: usize = 40;
const MOST_SVG_BARS: usize = 120;
/// JSON and CSV are built in memory. `1000d100` takes 400 million.
const MOST_DIGITS: f64 = 500e6;

#[derive(Debug)]
pub(super) struct Totals<'a> {
    line: &'a Line,
    dist: Dist<i64>,
    /// The chance that it holds, if the line is a comparison.
    holds: Option<Prob>,
    summary: Vec<Figure>,
    extras: Extras,
}

impl<'a> Totals<'a> {
    pub(super) fn new(line: &'a Line, dist: Dist<i64>, extras: Extras) -> Self {
        let variance = dist.variance();
        let deviation = to_f64(&variance).sqrt();
        let deviation =
            Quantity::Approximate { value: deviation, tolerance: deviation * f64::EPSILON };
        let half = Prob::new(1_u32, 2_u32).unwrap_or_default();
        let summary = vec![
            ("mean", "Mean", Value::number(dist.mean())),
            ("variance", "Variance", Value::number(variance)),
            ("standard_deviation", "Standard deviation", Value::number(deviation)),
            ("min", "Lowest", (*dist.min()).into()),
            ("median", "Median", (*dist.quantile(&half)).into()),
            ("max", "Highest", (*dist.max()).into()),
        ];
        let holds = line.expression().is_some_and(Expression::is_comparison).then(|| dist.prob(&1));
        Self { line, dist, holds, summary, extras }
    }

    /// The answer to a comparison.
    fn verdict(&self) -> Option<String> {
        let chance = Value::chance(self.holds.clone()?);
        Some(format!("{} holds with a chance of {chance}.", title(self.line)))
    }

    /// Every outcome, with its chance and the one that `show` asks for.
    fn outcomes(&self, show: Show) -> impl Iterator<Item = Vec<(&'static str, Value)>> {
        let mut running = self.dist.cumulative().map(|(_, at_most)| at_most);
        let mut below = Prob::zero();
        self.dist.iter().map(move |(&total, p)| {
            let mut row = vec![("outcome", total.into()), ("p", Value::chance(p))];
            if show != Show::Exactly {
                let at_least = below.complement();
                below = running.next().unwrap_or_default();
                let chance = if show == Show::AtLeast { at_least } else { below.clone() };
                row.push((show.key(), Value::chance(chance)));
            }
            row
        })
    }

    fn digits(&self) -> f64 {
        self.dist.outcomes().len() as f64 * (100.0 + 0.602 * self.dist.total().bits() as f64)
    }
}

/// How the user wants to see them.
#[derive(Debug)]
pub(super) struct View<'a> {
    pub(super) question: &'a Question,
    pub(super) show: Show,
    pub(super) screen: &'a Screen,
    pub(super) format: Format,
}

impl View<'_> {
    pub(super) fn report(&self, all: &[Totals], svg: &SvgArg) -> Result<Report> {
        let report = match (self.format, all) {
            (Format::Json | Format::Csv, _) => self.listing(all)?,
            (_, [only]) => self.single(only),
            _ => self.side_by_side(all),
        };
        if svg.is_asked() {
            svg.write(&self.chart(all, MOST_SVG_BARS / all.len(), Bins::starts))?;
        }
        Ok(report.notes(all.iter().flat_map(|totals| &totals.extras.notes)))
    }

    /// The answers to the user's questions, and then the summary.
    fn figures(&self, totals: &Totals) -> Vec<(&'static str, String, Value)> {
        let answers = self.question.asked().map(|(show, total)| {
            let chance = Value::chance(show.chance(&totals.dist, &total));
            (show.key(), format!("{} {total}", show.label()), chance)
        });
        let holds = totals.holds.clone().map(|chance| ("holds", "Holds", Value::chance(chance)));
        // The spread of a yes or no tells people nothing, but programs rely on the keys.
        let has_summary = holds.is_none() || self.format == Format::Json;
        let summary = totals.summary.iter().filter(|_| has_summary);
        let summary = holds.into_iter().chain(summary.chain(&totals.extras.figures).cloned());
        answers.chain(summary.map(|(key, label, value)| (key, label.to_owned(), value))).collect()
    }

    fn listing(&self, all: &[Totals]) -> Result<Report> {
        let columns = if self.show == Show::Exactly { 1.0 } else { 2.0 };
        let digits = columns * all.iter().map(Totals::digits).sum::<f64>();
        ensure!(
            digits <= MOST_DIGITS,
            "listing every chance takes {:.0} MB, past the limit of {:.0} MB; use `--format table`",
            digits / 1e6,
            MOST_DIGITS / 1e6,
        );
        if self.format == Format::Csv {
            let reading = (all.len() > 1).then_some("reading");
            let running = (self.show != Show::Exactly).then_some(self.show.key());
            let keys = reading.into_iter().chain(["outcome", "p"]).chain(running);
            let rows = all.iter().flat_map(|totals| {
                let reading = reading.map(|_| Value::from(totals.line.to_string()));
                let values = |row: Vec<(_, Value)>| row.into_iter().map(|(_, value)| value);
                totals
                    .outcomes(self.show)
                    .map(move |row| reading.clone().into_iter().chain(values(row)))
            });
            return Ok(Report::default().csv(Table::new("", keys.map(|key| (key, key))).rows(rows)));
        }
        let data = |totals: &Totals| {
            let figures = self.figures(totals).into_iter().map(|(key, _, value)| (key, value));
            let outcomes = Value::list(totals.outcomes(self.show).map(Value::object));
            identity(totals.line)
                .into_iter()
                .chain(figures)
                .chain([("outcomes", outcomes)])
                .collect()
        };
        Ok(with_data(Report::default(), all.iter().map(data).collect()))
    }

    fn single(&self, totals: &Totals) -> Report {
        let (name, dist) = (title(totals.line), &totals.dist);
        let headline = if let Some((show, total)) = self.question.asked().next() {
            let (how, chance) = (show.label().to_lowercase(), show.chance(dist, &total));
            format!("{name} is {how} {total} with a chance of {}.", Value::chance(chance))
        } else if let Some(verdict) = totals.verdict() {
            verdict
        } else {
            let mean = number(to_f64(&dist.mean()));
            format!("{name} averages {mean}, from {} to {}.", dist.min(), dist.max())
        };
        let figures = self.figures(totals).into_iter();
        let report =
            figures.fold(Report::new(headline), |r, (key, label, v)| r.field(key, label, v));
        if totals.holds.is_some() {
            return report;
        }

        let bins = Bins::new(&[dist], MOST_ROWS);
        let binned = bins.of(dist);
        let rows = bins.labels().into_iter().enumerate();
        let rows =
            rows.map(|(bin, label)| (label, Show::ALL.map(|show| show.chance(&binned, &bin))));
        let report = if self.format == Format::Markdown {
            let columns =
                [("", "Total")].into_iter().chain(Show::ALL.map(|s| (s.key(), s.label())));
            let row = |(label, chances): (String, [Prob; 3])| {
                [label.into()].into_iter().chain(chances.map(Value::chance))
            };
            report.shown_table(Table::new("", columns).rows(rows.map(row)))
        } else {
            report.drawing(histogram(self.show, self.screen, &rows.collect::<Vec<_>>()))
        };
        report.notes(binning_note(&bins))
    }

    fn side_by_side(&self, all: &[Totals]) -> Report {
        let figures: Vec<_> = all.iter().map(|totals| self.figures(totals)).collect();
        let mut labels: Vec<&String> = Vec::new();
        for (_, label, _) in figures.iter().flatten().filter(|figure| figure.2 != Value::Absent) {
            if !labels.contains(&label) {
                labels.push(label);
            }
        }
        let rows = labels.into_iter().map(|label| {
            let cells = figures.iter().map(move |own| {
                own.iter().find(|figure| figure.1 == *label).map(|figure| figure.2.clone()).into()
            });
            [label.as_str().into()].into_iter().chain(cells)
        });
        let names = [String::new()].into_iter().chain(all.iter().map(|totals| title(totals.line)));
        let table = Table::new("", names.map(|name| ("", name))).rows(rows);
        if let Some(verdicts) = all.iter().map(Totals::verdict).collect::<Option<Vec<_>>>() {
            return Report::new(verdicts.join(" ")).shown_table(table);
        }
        let chart = self.chart(all, (3 * MOST_ROWS / 2 / all.len()).max(10), Bins::labels);
        Report::default().shown_table(table).chart(chart)
    }

    fn chart(&self, all: &[Totals], most_bins: usize, names: fn(&Bins) -> Vec<String>) -> Bars {
        let bins = Bins::new(&all.iter().map(|totals| &totals.dist).collect::<Vec<_>>(), most_bins);
        let series = |totals: &Totals| {
            let binned = bins.of(&totals.dist);
            let chances = (0..bins.len()).map(|bin| self.show.chance(&binned, &bin).to_f64());
            (totals.line.to_string(), chances.collect())
        };
        let of = if let [only] = all { format!(" on {}", title(only.line)) } else { String::new() };
        let (each, x_label) = if bins.are_wide() {
            ("range of totals", "Lowest total in the range")
        } else {
            ("total", "Total")
        };
        let how = ["", "at least ", "at most "][self.show as usize];
        Bars {
            title: format!("Chance of {how}each {each}{of}"),
            x_label: x_label.into(),
            categories: names(&bins),
            y: Axis::percent("Chance"),
            series: all.iter().map(series).collect(),
        }
    }
}

fn binning_note(bins: &Bins) -> Option<&'static str> {
    bins.are_wide().then_some("Totals are grouped to fit. JSON and CSV list every one.")
}
