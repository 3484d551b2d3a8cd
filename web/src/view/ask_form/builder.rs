//! Puts a property together from a pattern, a scope and the subject's states, and says it in English.

use assay_report::temporal::{AtomKind, Atoms, Pattern, PropertyPattern, Role, Scope};
use assay_report::{Budget, Question, QuestionKind, Request};
use leptos::prelude::*;

use super::fields::{choice, labelled, suggesting, text, whole};
use crate::state::Session;
use crate::view::answer::consult;
use crate::view::prose::Prose;

/// The option of a condition's menu that gives way to a text field. No atom is spelled so.
const TYPED: &str = "typed";
const TIMES: &str = "Times";

#[derive(Clone, Copy)]
pub struct Builder {
    pattern: RwSignal<String>,
    scope: RwSignal<String>,
    /// By `Role`.
    conditions: [RwSignal<String>; 4],
    times: RwSignal<String>,
}

impl Builder {
    pub fn of(start: Option<PropertyPattern>) -> Self {
        let start = start.unwrap_or(PropertyPattern::new(Pattern::Absence, Scope::Globally));
        Builder {
            pattern: RwSignal::new(start.pattern.to_string()),
            scope: RwSignal::new(start.scope.to_string()),
            conditions: start.conditions.map(RwSignal::new),
            times: RwSignal::new(start.n.to_string()),
        }
    }

    /// The pattern and the scope, with no conditions.
    fn shape(self) -> PropertyPattern {
        let pattern = Pattern::ALL.iter().find(|it| it.word() == *self.pattern.read());
        let pattern = *pattern.expect("the menu offers only these");
        let scope = pattern.scopes().iter().find(|it| it.word() == *self.scope.read());
        PropertyPattern::new(pattern, scope.copied().unwrap_or(Scope::Globally))
    }

    /// As far as it has been put together.
    fn draft(self) -> Result<PropertyPattern, String> {
        let mut draft = self.shape();
        draft.conditions = self.conditions.map(|it| it.get());
        if draft.pattern == Pattern::BoundedExistence {
            draft.n = whole(TIMES, self.times)?.ok_or("say how many times it may happen")?;
        }
        Ok(draft)
    }

    pub fn pattern(self) -> Result<PropertyPattern, String> {
        let draft = self.draft()?;
        match draft.roles().find(|&role| draft.condition(role).is_empty()) {
            Some(role) => Err(format!("pick a condition for “{}”", label(role, &draft))),
            None => Ok(draft),
        }
    }

    pub fn view(self, subject: RwSignal<String>) -> AnyView {
        let session = Session::current();
        let fetched = RwSignal::new(None);
        let listed = Memo::new(move |_| atoms_of(session, subject.read().trim()));
        // The model asks `reach` of its machines, but not of its actions.
        Effect::new(move || {
            let name = subject.read().trim().to_owned();
            fetched.set(None);
            if listed.read().is_none() && session.checker.reading.read().subjects.contains(&name) {
                let question = Question::new(QuestionKind::Reach, name);
                let request = Request { budget: Budget::quick(), ..Request::of(question) };
                consult(request, move |answer| {
                    fetched.set(answer.and_then(|it| it.conclusion.temporal.atoms));
                });
            }
        });
        // While the model is checked again there are none, and the menus keep those that they had.
        let atoms = Memo::new(move |last: Option<&Atoms>| {
            let last = last.filter(|_| session.checker.is_busy()).cloned();
            listed.get().or(fetched.get().map(|it| *it)).or(last).unwrap_or_default()
        });
        let shape = Memo::new(move |_| self.shape());
        let patterns = Pattern::ALL.iter();
        let patterns = patterns.map(|it| (it.to_string(), format!("{it} · It {}", it.gist())));
        let scopes = Signal::derive(move || {
            let scopes = shape.read().pattern.scopes().iter();
            Vec::from_iter(scopes.map(|&it| (it.to_string(), format!("{it} · {}", span(it)))))
        });
        let conditions = move || {
            let shape = shape.get();
            let mut roles = Vec::from_iter(shape.roles());
            roles.sort_by_key(|&role| role != Role::P && role != Role::S);
            let field =
                |role| condition(label(role, &shape), self.conditions[role as usize], atoms);
            let times = shape.pattern == Pattern::BoundedExistence;
            let times = times.then(|| text(TIMES, "At most: 2", self.times));
            Vec::from_iter(roles.into_iter().map(field).chain(times))
        };
        let sentence = move || {
            let text = self.draft().map_or_else(|fault| fault, |draft| draft.sentence());
            view! { <Prose text /> }
        };
        let write = move |_| {
            if let Ok(pattern) = self.pattern() {
                session.add_member(subject.read().trim().to_owned(), pattern.annotation());
            }
        };
        view! {
            <div class="builder" role="group" aria-label="Property builder">
                {choice("Pattern", Vec::from_iter(patterns), self.pattern)}
                {choice("Scope", scopes, self.scope)}
                {conditions}
                <div class="wide sentence">
                    <p role="status" aria-label="The property in English">
                        {sentence}
                    </p>
                    <button
                        class="button"
                        type="button"
                        disabled=move || self.pattern().is_err()
                        on:click=write
                    >
                        "Write into the model"
                    </button>
                </div>
            </div>
        }
        .into_any()
    }
}

fn atoms_of(session: Session, subject: &str) -> Option<Atoms> {
    let entries = session.checker.entries.read();
    let mut answers = entries.iter().filter(|it| it.key.0.subject == subject);
    answers.find_map(|it| it.answer.conclusion.temporal.atoms.as_deref().cloned())
}

/// A menu of what the subject has, or else a field for an expression or a formula.
fn condition(label: &'static str, value: RwSignal<String>, atoms: Memo<Atoms>) -> AnyView {
    let groups = move || {
        let Atoms { states, steps, transitions, triggers } = atoms.get();
        let spelled = |kind: AtomKind, names: Vec<String>| {
            Vec::from_iter(names.into_iter().map(|name| format!("{kind} {name}")))
        };
        [
            ("A state is active", spelled(AtomKind::State, states)),
            ("Control is at a step", spelled(AtomKind::Node, steps)),
            ("A signal is accepted", spelled(AtomKind::Trigger, triggers)),
            ("A transition fires", spelled(AtomKind::Fires, transitions)),
        ]
    };
    let offered = Signal::derive(move || groups().map(|(_, atoms)| atoms).concat());
    let wants_field = RwSignal::new(false);
    let is_typed = Memo::new(move |_| {
        let (offered, value) = (offered.get(), value.get_untracked());
        wants_field.get() || offered.is_empty() || !value.is_empty() && !offered.contains(&value)
    });
    let option = move |atom: String| {
        view! {
            <option value=atom.clone() selected=*value.read_untracked() == atom>
                {atom.clone()}
            </option>
        }
    };
    let group = move |(title, atoms): (&'static str, Vec<String>)| {
        let options = atoms.into_iter().map(option).collect_view();
        (!options.is_empty()).then(|| view! { <optgroup label=title>{options}</optgroup> })
    };
    let pick = move |picked: String| match picked.as_str() {
        TYPED => wants_field.set(true),
        _ => value.set(picked),
    };
    let menu = move || {
        view! {
            <select class="field" on:change:target=move |event| pick(event.target().value())>
                <option value="">"Pick one…"</option>
                {groups().map(group)}
                <option value=TYPED>"An expression or a formula…"</option>
            </select>
        }
    };
    let field = move || match is_typed.get() {
        true => suggesting(label, "n > 0 and not state idle", value, offered),
        false => labelled(label, menu().into_any()),
    };
    field.into_any()
}

fn label(role: Role, shape: &PropertyPattern) -> &'static str {
    match (role, shape.pattern) {
        (Role::P, Pattern::Response) => "Whenever",
        (Role::P, Pattern::Recovery) => "Back to",
        (Role::P, _) => "What",
        (Role::S, Pattern::Precedence) => "Only after",
        (Role::S, _) => "Then",
        (Role::Q, _) => "From",
        (Role::R, _) => "Until",
    }
}

fn span(scope: Scope) -> &'static str {
    match scope {
        Scope::Globally => "The whole run",
        Scope::Before => "Up to a point",
        Scope::After => "From a point on",
        Scope::Between => "Between two points",
        Scope::AfterUntil => "Its end need not come",
    }
}
