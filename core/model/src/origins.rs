//! Tells what the values of an expression are, as far as is needed to find a name after a dot.

use assay_report::Problem;
use assay_syntax as syntax;

use crate::faults::echo;
use crate::names::{Miss, Site};
use crate::operands::SURROUNDINGS;
use crate::{ClassifyOp, ElementId, Expr, ExprKind, Form, Kind, Model, Name, Role};

impl Model {
    /// The feature that `base.name` means.
    pub(crate) fn feature_after_dot(
        &self,
        site: Site,
        base: &Expr,
        name: &syntax::Name,
    ) -> Option<ElementId> {
        let mut owners = self.origins(base);
        let mut next = 0;
        while let Some(&owner) = owners.get(next) {
            match self.member_from(site, owner, name) {
                Ok(member) => return Some(member),
                Err(Miss::NoMember(..)) => {}
                Err(miss) => {
                    self.report_miss(site, miss);
                    return None;
                }
            }
            for origin in self.lineage(owner).into_iter().flat_map(|it| self.origins_of_feature(it))
            {
                if !owners.contains(&origin) {
                    owners.push(origin);
                }
            }
            next += 1;
        }
        if !self.agenda.is_unwinding() {
            let problem = self.member_of_unknown(site, base, name);
            self.report(
                site.element,
                problem.unwrap_or_else(|| self.no_member(site, &owners, name)),
            );
        }
        None
    }

    fn member_of_unknown(&self, site: Site, base: &Expr, name: &syntax::Name) -> Option<Problem> {
        let place = self.place(site, name.span);
        let because = |owner: &Expr| {
            format!(
                "`{}` cannot be looked up, because `{}` is unknown",
                name.text,
                self.text(owner.place)
            )
        };
        match &base.kind {
            // Declaring the calc would not be enough: its result needs the feature too.
            ExprKind::Call(callee, _) if callee.target().is_none() => {
                Some(Problem::error("unknown-name", because(callee), place))
            }
            _ => self
                .problem_at(base.place)
                .filter(|it| !it.lenient)
                .map(|_| echo(because(base), place)),
        }
    }

    /// The types and features whose own features the values of an expression have.
    pub(crate) fn origins(&self, expr: &Expr) -> Vec<ElementId> {
        let mut origins = Vec::new();
        let mut pending = vec![expr];
        let mut bodies = Vec::new();
        while let Some(expr) = pending.pop() {
            match &expr.kind {
                ExprKind::Name(name) => {
                    origins.extend(self.surrounding(name).into_iter().chain([name.target]))
                }
                ExprKind::Member(_, id) | ExprKind::New(id, _) | ExprKind::Extent(id) => {
                    origins.push(*id)
                }
                ExprKind::Classify(ClassifyOp::As | ClassifyOp::Meta, _, class) => {
                    origins.push(*class)
                }
                ExprKind::Index(operand, _) | ExprKind::Unary(_, operand) => pending.push(operand),
                ExprKind::Binary(_, first, second) | ExprKind::Conditional(_, first, second) => {
                    pending.extend([&**second, &**first]);
                }
                ExprKind::Sequence(items) => pending.extend(items.iter().rev()),
                ExprKind::Quantity(..) => {
                    origins.extend(self.library("Quantities::ScalarQuantityValue"))
                }
                ExprKind::Metadata(_) => origins.extend(self.library("Metaobjects::Metaobject")),
                ExprKind::Call(callee, arguments) => {
                    let Some(callee) = callee.target() else {
                        continue;
                    };
                    let is_library = self.element(callee).in_library;
                    let mapper = arguments
                        .get(1)
                        .filter(|_| is_library && self.name(callee) == Some("collect"));
                    let callee = match mapper.map(|it| &it.value) {
                        Some(Expr { kind: ExprKind::Body(body), .. }) => *body,
                        Some(function) => function.target().unwrap_or(callee),
                        None => callee,
                    };
                    origins.extend(self.return_of(callee));
                    if is_library && mapper.is_none() {
                        // The library's functions on sequences declare that they return anything.
                        pending.extend(arguments.iter().rev().map(|it| &it.value));
                    } else if !bodies.contains(&callee) {
                        bodies.push(callee);
                        pending.extend(
                            self.lineage(callee)
                                .into_iter()
                                .find_map(|it| self.details(it).result.as_ref()),
                        );
                    }
                }
                _ => {}
            }
        }
        origins
    }

    fn return_of(&self, callee: ElementId) -> Option<ElementId> {
        let mut singular =
            self.lineage(callee).into_iter().flat_map(|it| &self.node(it).body().singular);
        singular.find(|&&it| self.element(it).role == Role::Return).copied()
    }

    /// What a feature's declaration says of its values, apart from its types.
    fn origins_of_feature(&self, id: ElementId) -> Vec<ElementId> {
        let node = self.node(id);
        if let Some(origins) = node.drawn_from.get() {
            return origins.clone();
        }
        let owner = node.element.owner.map(|owner| move || self.details(owner));
        let source = match (node.element.role, owner) {
            _ if node.syntax.value.is_some() => self.details(id).value.as_ref().map(|it| &it.expr),
            (Role::Return, Some(owner)) => owner().result.as_ref(),
            (Role::LoopVariable, Some(owner)) => match &owner().form {
                Form::For { collection, .. } => Some(collection),
                _ => None,
            },
            _ if node.element.modifiers.is_variation => {
                let members = self.members(id).iter().copied();
                return members.filter(|&it| self.element(it).role == Role::Variant).collect();
            }
            _ => None,
        };
        source.map(|expr| self.origins(expr)).unwrap_or_default()
    }

    /// The elements that `self`, `this` or `that` may stand for, the likeliest first.
    fn surrounding(&self, name: &Name) -> Vec<ElementId> {
        let target = self.node(name.target);
        let word =
            target.written_name().filter(|it| SURROUNDINGS.iter().any(|(word, _)| word == it));
        let Some((word, scope)) = word.filter(|_| target.is_foundation).zip(name.found_in) else {
            return Vec::new();
        };
        let mut scopes: Vec<_> =
            self.scopes(scope).filter(|&it| self.element(it).kind != Kind::Package).collect();
        match word {
            "this" => scopes.sort_by_key(|&it| self.node(it).is_behaviour()),
            "that" if !scopes.is_empty() => scopes.rotate_left(1),
            _ => {}
        }
        scopes
    }
}
