//! Trees as short texts that tests can compare.

use assay_syntax::*;

/// An expression with every grouping made plain.
pub fn grouped(expr: &Expr) -> String {
    let node = |head: &str, parts: &[&Expr]| {
        let parts: Vec<_> = parts.iter().map(|part| grouped(part)).collect();
        format!("({head} {})", parts.join(" "))
    };
    let call = |head: &str, parts: &[&Expr], arguments: &[Argument]| {
        let values = arguments.iter().map(|argument| &argument.value);
        node(head, &parts.iter().copied().chain(values).collect::<Vec<_>>())
    };
    match &expr.kind {
        ExprKind::Name(name) => name.to_string(),
        ExprKind::Integer(digits) => digits.clone(),
        ExprKind::Decimal { digits, exponent } => format!("{digits}e{exponent}"),
        ExprKind::Member(a, name) => format!("{}.{name}", grouped(a)),
        ExprKind::Unary(op, a) => node(&format!("{op:?}"), &[a]),
        ExprKind::Binary(op, a, b) => node(&format!("{op:?}"), &[a, b]),
        ExprKind::Conditional(a, b, c) => node("If", &[a, b, c]),
        ExprKind::Sequence(items) => node("Sequence", &items.iter().collect::<Vec<_>>()),
        ExprKind::Index(a, b) => node("Index", &[a, b]),
        ExprKind::Quantity(a, b) => node("Quantity", &[a, b]),
        ExprKind::Collect(a, b) => node("Collect", &[a, b]),
        ExprKind::Select(a, b) => node("Select", &[a, b]),
        ExprKind::Call(f, arguments) => call("Call", &[f], arguments),
        ExprKind::New(t, arguments) => call("New", &[t], arguments),
        ExprKind::Arrow(a, f, arguments) => call("Arrow", &[a, f], arguments),
        ExprKind::Body(body) => node("Body", &body.result.iter().collect::<Vec<_>>()),
        ExprKind::Classify(op, a, t) => node(&format!("{op:?}:{t}"), a.as_deref().as_slice()),
        ExprKind::Extent(name) => format!("(All {name})"),
        ExprKind::Metadata(name) => format!("(Metadata {name})"),
        literal => format!("{literal:?}"),
    }
}

/// The declarations among `members`, each with a `!` if it is damaged.
pub fn outline(members: &[Member]) -> String {
    let declarations = members.iter().filter_map(|member| match member {
        Member::Declaration(member) => Some(declaration(member)),
        _ => None,
    });
    declarations.collect::<Vec<_>>().join(", ")
}

fn declaration(d: &Declaration) -> String {
    let mut text = format!("{}{:?}", if d.is_damaged { "!" } else { "" }, d.kind);
    if d.role != Role::Member {
        text += &format!("/{:?}", d.role);
    }
    if let Some(name) = &d.name {
        text += &format!(" {}", name.text);
    }
    text += &each(":", &d.types);
    text += &each(":>", &d.specializes);
    text += &each(":>>", &d.redefines);
    text += &each("::>", &d.references);
    text += &each("=", d.value.iter().map(|value| &value.expr));
    text += &form(&d.form);
    let members = outline(&d.members);
    if !members.is_empty() {
        text += &format!(" {{{members}}}");
    }
    text + &each("gives", &d.result)
}

fn each<'a>(label: &str, exprs: impl IntoIterator<Item = &'a Expr>) -> String {
    let labelled = exprs.into_iter().map(|e| format!(" {label} {}", grouped(e)));
    labelled.collect()
}

fn inner(label: &str, held: Option<&Declaration>) -> String {
    held.map_or(String::new(), |d| format!(" {label} <{}>", declaration(d)))
}

fn endpoint(label: &str, endpoint: &Endpoint) -> String {
    match endpoint {
        Endpoint::Implied => format!(" {label} _"),
        Endpoint::Node(node) => each(label, [node]),
    }
}

fn trigger(trigger: &Trigger) -> String {
    match trigger {
        Trigger::Message { payload, via } => inner("accept", Some(payload)) + &each("via", via),
        Trigger::After(time) => each("after", [time]),
        Trigger::At(time) => each("at", [time]),
        Trigger::When(condition) => each("when", [condition]),
    }
}

fn form(form: &Form) -> String {
    match form {
        Form::Plain => String::new(),
        Form::Control(_) | Form::Initial | Form::Final => format!(" {form:?}"),
        Form::Assign { target, value } => each("assign", [target]) + &each(":=", [value]),
        Form::Send { payload, via, to } => {
            each("send", payload) + &each("via", via) + &each("to", to)
        }
        Form::Accept(event) => trigger(event),
        Form::If { condition, then, otherwise } => {
            each("if", [condition])
                + &inner("then", Some(then))
                + &inner("else", otherwise.as_deref())
        }
        Form::Loop { condition, body, until } => {
            each("while", condition) + &inner("do", Some(body)) + &each("until", until)
        }
        Form::For { variable, collection, body } => {
            inner("for", Some(variable)) + &each("in", [collection]) + &inner("do", Some(body))
        }
        Form::Terminate(target) => " terminate".to_owned() + &each("of", target),
        Form::First(node) => each("first", [node]),
        Form::Succession { source, guard, target } => {
            let guard = match guard {
                Guard::None => String::new(),
                Guard::If(condition) => each("if", [condition]),
                Guard::Else => " else".to_owned(),
            };
            endpoint("from", source) + &guard + &endpoint("to", target)
        }
        Form::Transition(t) => [
            endpoint("from", &t.source),
            t.trigger.iter().map(trigger).collect(),
            each("if", &t.guard),
            inner("do", t.effect.as_deref()),
            endpoint("to", &t.target),
        ]
        .concat(),
        Form::Connect(ends) => each("end", ends.iter().map(|end| &end.target)),
        Form::Flow { payload, from, to, .. } => {
            inner("of", payload.as_deref()) + &each("from", from) + &each("to", to)
        }
        Form::Satisfy { by } => each("by", by),
        Form::Relationship { kind, sources, targets } => {
            format!(" {kind:?}{}{}", each("from", sources), each("to", targets))
        }
    }
}
