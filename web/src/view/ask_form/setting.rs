//! What a question fixes: its inputs, what comes from outside, and how the model is read.

use assay_report::{Environment, Question};
use leptos::prelude::*;

use super::fields::{choice, filled, offers, split, text, toggle, wide};

const ENVIRONMENTS: &[(&str, &str)] = &[
    ("", "As the question implies"),
    ("open", "open · Signals at any time"),
    ("closed", "closed · Only the events"),
];

#[derive(Clone, Copy)]
pub struct Fields {
    events: RwSignal<String>,
    inputs: RwSignal<String>,
    arguments: RwSignal<String>,
    environment: RwSignal<String>,
    horizon: RwSignal<String>,
    statements_written: RwSignal<bool>,
    keep_expired: RwSignal<bool>,
    keep_unaccepted: RwSignal<bool>,
    no_reduction: RwSignal<bool>,
}

impl Fields {
    pub fn of(question: &Question) -> Self {
        let options = &question.options;
        let inputs = options.set.iter().map(|(name, value)| format!("{name} = {value}"));
        let environment = match options.events.is_empty() {
            true => options.environment,
            false => Some(question.environment()),
        };
        Fields {
            events: RwSignal::new(options.events.join(", ")),
            inputs: RwSignal::new(Vec::from_iter(inputs).join("; ")),
            arguments: RwSignal::new(options.args.join("; ")),
            environment: RwSignal::new(environment.map_or("", Environment::word).to_owned()),
            horizon: RwSignal::new(options.horizon.clone().unwrap_or_default()),
            statements_written: RwSignal::new(options.statements_written),
            keep_expired: RwSignal::new(options.keep_expired),
            keep_unaccepted: RwSignal::new(options.keep_unaccepted),
            no_reduction: RwSignal::new(options.no_reduction),
        }
    }

    pub fn view(self) -> AnyView {
        vec![
            text("Events", "Only these: Start, Stop", self.events),
            text("Inputs", "n = 3; mass = 2 [kg]", self.inputs),
        ]
        .into_any()
    }

    pub fn further_view(self) -> AnyView {
        vec![
            choice("Environment", offers(ENVIRONMENTS), self.environment),
            text("Horizon", "When the clock stops: 20 [s]", self.horizon),
            wide(text("Arguments", "Inputs by position: 3; 2 [kg]", self.arguments)),
            wide(vec![
                toggle("Statements with no succession run as written", self.statements_written),
                toggle("A timer that expires under a false guard stays enabled", self.keep_expired),
                toggle("A message that no active state accepts stays queued", self.keep_unaccepted),
                toggle("Search every order of independent moves", self.no_reduction),
            ]),
        ]
        .into_any()
    }

    pub fn write(self, Question { options, .. }: &mut Question) -> Result<(), String> {
        options.events = split(self.events, ',');
        let chosen = Environment::ALL.iter().find(|it| it.word() == *self.environment.read());
        let implied = (!options.events.is_empty()).then_some(Environment::Closed);
        options.environment = chosen.copied().or(implied);
        for input in split(self.inputs, ';') {
            let (name, value) = (input.split_once('='))
                .ok_or_else(|| format!("write the input `{input}` as `name = value`"))?;
            options.set.push((name.trim().to_owned(), value.trim().to_owned()));
        }
        options.args = split(self.arguments, ';');
        options.horizon = filled(self.horizon);
        options.statements_written = self.statements_written.get();
        options.keep_expired = self.keep_expired.get();
        options.keep_unaccepted = self.keep_unaccepted.get();
        options.no_reduction = self.no_reduction.get();
        Ok(())
    }
}
