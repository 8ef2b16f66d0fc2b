//! Bingo Elixir's payout rate under best play, beside other ways to play.
//!
//! Each sampled deal is solved exactly, so the last three balls add no noise to the payout rate. Nor
//! does the form: the glowing numbers are independent of the board, so the three forms are strata.
//! Most of the noise that is left goes with two [`controls`], whose means are known.

use std::cmp::Reverse;

use prob_core::{Estimate, Quantity, Sampler, Simulation, Tally, translatable};

use super::{Anchor, BingoElixir, Form, Outcome, controls};
use crate::balls::last_three;
use crate::outcomes::{Counts, Regression, Strata, Stratified, Watched};
use crate::{Breakdown, ENDINGS, Game, Instructions, Measures, Objective, Outcomes};

/// The chance of each form. Of the 300 pairs of glowing numbers, 190 have neither among five given
/// balls, 100 have one, and 10 have both.
const FORM_CHANCES: [f64; 3] = [190.0 / 300.0, 100.0 / 300.0, 10.0 / 300.0];
/// The share of the deals that each form gets. Under the usual rules, Neyman's allocation is 38%, 38%
/// and 24%. The small form gets more, since the win rate hangs on it.
const FORM_EFFORTS: [f64; 3] = [0.45, 0.3, 0.25];

/// What a position pays in hundredths of the bet, summed over its endings, for each way to play it.
struct Pays {
    best: i64,
    centre: i64,
    shortcut: i64,
    /// The two [`controls`]: the sum over every anchor, and the pay with no potion.
    controls: [i64; 2],
}

/// A figure that is reported for each form.
struct Figure {
    key: &'static str,
    label: &'static str,
    of: fn(&Pays) -> i64,
}

/// The index of the payout rate among the [`FIGURES`].
const PAYOUT_RATE: usize = 0;

/// The figures that are reported, in order.
const FIGURES: [Figure; 5] = [
    Figure {
        key: "payout_rate_by_form",
        label: translatable!("payout rate"),
        of: |pays| pays.best,
    },
    Figure {
        key: "centre_payout_rate_by_form",
        label: translatable!("if always the centre"),
        of: |pays| pays.centre,
    },
    Figure {
        key: "gain_by_form",
        label: translatable!("gain on the centre"),
        of: |pays| pays.best - pays.centre,
    },
    Figure {
        key: "shortcut_payout_rate_by_form",
        label: translatable!("by the shortcut"),
        of: |pays| pays.shortcut,
    },
    Figure {
        key: "gain_on_shortcut_by_form",
        label: translatable!("gain from best play"),
        of: |pays| pays.best - pays.shortcut,
    },
];

/// What the deals with one form of potion have shown.
#[derive(Default)]
struct FormSample {
    /// A sample of each of the [`FIGURES`].
    figures: [Regression; FIGURES.len()],
    /// How each deal really ended.
    outcomes: Counts<Outcome>,
}

impl FormSample {
    fn record(&mut self, (pays, outcome): (Pays, Outcome)) {
        for (regression, figure) in self.figures.iter_mut().zip(&FIGURES) {
            regression.record((figure.of)(&pays), pays.controls);
        }
        self.outcomes.add(outcome, 1);
    }
}

impl Tally for FormSample {
    fn merge(&mut self, other: Self) {
        self.figures.merge(other.figures);
        self.outcomes.merge(other.outcomes);
    }

    fn margin(&self) -> f64 {
        self.figures[PAYOUT_RATE].margin()
    }
}

prob_core::wire!(struct FormSample { figures, outcomes });

/// The sample of each form, in the order of [`Form::ALL`].
type Sample = [FormSample; 3];

/// What is known before any deal is sampled.
struct Plan {
    strata: Strata,
    /// The controls' true means for each form, in the units of [`Pays`].
    control_means: [[f64; 2]; 3],
}

impl Plan {
    /// One of the [`FIGURES`] in bets, over these forms. It is `None` if they have no deals.
    fn figure(&self, sample: &Sample, index: usize, forms: &[Form]) -> Option<Estimate> {
        let of_form =
            |form: usize| (form, sample[form].figures[index].estimate(self.control_means[form]));
        let total = self.strata.mean(forms.iter().map(|&form| of_form(form as usize)))?;
        Some(total.map(|total| total / f64::from(100 * ENDINGS)))
    }

    fn payout_rate(&self, sample: &Sample) -> Option<Estimate> {
        self.figure(sample, PAYOUT_RATE, &Form::ALL)
    }

    fn breakdown(&self, sample: &Sample, index: usize) -> Breakdown {
        let rate = |forms: &[Form]| self.figure(sample, index, forms).map(Quantity::from);
        let cases = Form::ALL.map(|form| (form.to_string(), rate(&[form])));
        let overall = (translatable!("overall").into(), rate(&Form::ALL));
        let Figure { key, label, .. } = FIGURES[index];
        Breakdown::new(key, label, translatable!("form"), cases.into_iter().chain([overall]))
            .of_pays()
    }
}

/// Deals a position with a potion of this form, solves it, and plays the best move out.
fn play(
    game: &BingoElixir,
    form: Form,
    sampler: &mut Sampler,
    instructions: Instructions,
) -> (Pays, Outcome) {
    let deal = game.deal(sampler);
    let position = deal.position().with_form(form);
    let totals = game.totals(&position, Objective::MeanPay, instructions);
    let by_anchor = &totals.by_anchor;
    let best =
        Anchor((0..by_anchor.len()).min_by_key(|&cell| Reverse(by_anchor[cell])).unwrap_or(0));
    let pay = |anchor: Anchor| by_anchor[anchor.0] as i64;
    let pays = Pays {
        best: pay(best),
        centre: pay(Anchor::CENTRE),
        shortcut: pay(game.shortcut_using(&position, instructions)),
        controls: [by_anchor.iter().sum::<u64>() as i64, totals.with_no_potion as i64],
    };
    (pays, game.outcome(&position, best, last_three(deal.balls)))
}

/// A run of one or two trials misses a form. That form gets one deal more, so that it has its figures.
fn with_every_form(game: &BingoElixir, mut sample: Sample, seed: u64) -> Sample {
    let mut sampler = Sampler::new(!seed);
    for (deals, form) in sample.iter_mut().zip(Form::ALL) {
        if deals.outcomes.iter().next().is_none() {
            deals.record(play(game, form, &mut sampler, Instructions::detect()));
        }
    }
    sample
}

/// Simulates the game's measures, with the payout rates of best play and of the other ways to play.
pub(super) fn measures(game: &BingoElixir, simulation: &Simulation) -> Measures {
    let instructions = Instructions::detect();
    let over_endings =
        |form| controls::true_means(game, form).map(|mean| mean * f64::from(ENDINGS));
    let plan = Plan {
        strata: Strata::new(FORM_CHANCES.into(), FORM_EFFORTS),
        control_means: Form::ALL.map(over_endings),
    };

    let margin =
        |sample: &Sample| plan.payout_rate(sample).as_ref().map_or(f64::INFINITY, Estimate::margin);
    let run = simulation.run_blocks_shared(Watched::by(&margin, |sampler, rounds, sample| {
        for form in plan.strata.of_rounds(rounds).into_iter().map(usize::from) {
            sample[form].record(play(game, Form::ALL[form], sampler, instructions));
        }
    }));

    let run = run.map(|watched| with_every_form(game, watched.tally, simulation.seed()));
    let sample = run.tally();
    let payout_rate = plan.payout_rate(sample).map(Quantity::from);
    let breakdowns = (0..FIGURES.len()).map(|index| plan.breakdown(sample, index)).collect();
    let outcomes =
        Outcomes::of_strata(run.map(|sample| {
            Stratified::new(&FORM_CHANCES, sample.iter().map(|form| &form.outcomes))
        }));
    let mut measures = Measures::new(game, &outcomes);
    (measures.payout_rate, measures.breakdowns) = (payout_rate, breakdowns);
    measures.allowing_for_unseen_pays()
}
