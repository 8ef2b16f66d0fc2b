//! Bingo Elixir's payout rate under best play.
//!
//! The glowing numbers are independent of the board and the balls, so the three forms are strata with
//! known chances. Each sampled deal is solved exactly under all three. Neither the form nor the last
//! three balls then add any noise to the payout rate.

use prob_core::{Mean, Quantity, Simulation, Tally, translatable};

use super::{Anchor, BingoElixir, Form, Outcome};
use crate::outcomes::Counts;
use crate::{
    Breakdown, ENDINGS, Game, Instructions, Measures, Objective, Outcomes, Solution, Solver,
};

/// Of the 300 pairs of glowing numbers, those with none, one and both among five balls, in tens.
const FORM_WEIGHTS: [i64; 3] = [19, 10, 1];
const ALL_FORMS: i64 = 30;

/// A way of playing: its mean pay for each form, and over all forms.
#[derive(Default)]
struct Habit {
    by_form: [Mean; 3],
    overall: Mean,
}

impl Habit {
    fn record(&mut self, totals: [i64; 3]) {
        self.by_form.iter_mut().zip(totals).for_each(|(mean, total)| mean.record(total));
        self.overall
            .record(FORM_WEIGHTS.iter().zip(totals).map(|(weight, total)| weight * total).sum());
    }

    fn overall(&self) -> prob_core::Estimate {
        self.overall.estimate().map(|total| in_bets(total) / ALL_FORMS as f64)
    }

    fn breakdown(&self, name: &'static str, figure: &'static str) -> Breakdown {
        let rate =
            |form: Form| (form.to_string(), self.by_form[form as usize].estimate().map(in_bets));
        let cases = Form::ALL
            .map(rate)
            .into_iter()
            .chain([(translatable!("overall").into(), self.overall())]);
        Breakdown::new(
            name,
            figure,
            translatable!("form"),
            cases.map(|(case, rate)| (case, Some(Quantity::from(rate)))),
        )
    }
}

fn in_bets(total: f64) -> f64 {
    total / f64::from(100 * ENDINGS)
}

/// Best play, always taking the centre, and the difference; and each deal's one real outcome.
#[derive(Default)]
struct Deals {
    habits: [Habit; 3],
    outcomes: Counts<Outcome>,
}

impl Tally for Deals {
    fn merge(&mut self, other: Self) {
        for (ours, theirs) in self.habits.iter_mut().zip(other.habits) {
            ours.by_form.merge(theirs.by_form);
            ours.overall.merge(theirs.overall);
        }
        self.outcomes.merge(other.outcomes);
    }

    fn margin(&self) -> f64 {
        self.habits[0].overall().margin()
    }
}

pub(super) fn measures(game: &BingoElixir, simulation: &Simulation) -> Measures {
    let instructions = Instructions::detect();
    let run = simulation.run(|sampler, deals: &mut Deals| {
        let deal = game.deal(sampler);
        let position = deal.position();
        let mut totals =
            Form::ALL.map(|form| game.totals(&position, form, Objective::MeanPay, instructions));

        let best = totals.each_ref().map(|totals| totals.iter().copied().max().unwrap_or(0) as i64);
        let centre = totals.each_ref().map(|totals| totals[Anchor::CENTRE.0] as i64);
        let gain = [0, 1, 2].map(|form| best[form] - centre[form]);
        deals
            .habits
            .iter_mut()
            .zip([best, centre, gain])
            .for_each(|(habit, totals)| habit.record(totals));

        let own = std::mem::take(&mut totals[position.form as usize]);
        let anchor = Solution::new(Objective::MeanPay, game.choices(&position), own).best();
        deals.outcomes.add(game.outcome(&deal, anchor), 1);
    });

    let [best, centre, gain] = &run.tally().habits;
    let payout_rate = best.overall();
    let breakdowns = vec![
        best.breakdown("payout_rate_by_form", translatable!("payout rate")),
        centre.breakdown("centre_payout_rate_by_form", translatable!("if always the centre")),
        gain.breakdown("gain_by_form", translatable!("gain from best play")),
    ];
    let mut measures =
        Measures::new(game, &Outcomes::from(run.map(|deals| deals.outcomes.histogram())));
    measures.payout_rate = Some(payout_rate.into());
    measures.breakdowns = breakdowns;
    measures.with_bounded_intervals()
}
