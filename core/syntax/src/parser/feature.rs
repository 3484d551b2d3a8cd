//! The parts that declarations share: names, specializations, a multiplicity and a value.

use super::{Parse, Parser};
use crate::{Declaration, Dialect, Expr, ExprKind, FeatureValue, Kind, Multiplicity, Relation};

impl Parser<'_> {
    /// Passes the keyword that declares a `kind`.
    pub(super) fn keyword(&mut self, kind: Kind, declaration: &mut Declaration) {
        declaration.kind = kind;
        declaration.keyword_span = self.bump();
    }

    /// `<short> name`, either of which may be absent.
    pub(super) fn identification(&mut self, declaration: &mut Declaration) -> Parse {
        if self.eat("<") {
            declaration.short_name = Some(self.name()?);
            self.expect(">")?;
            if self.at_comment() {
                return Ok(());
            }
        }
        if self.at_name() {
            declaration.name = Some(self.name()?);
        }
        Ok(())
    }

    pub(super) fn feature_declaration(&mut self, declaration: &mut Declaration) -> Parse {
        self.identification(declaration)?;
        self.specializations(declaration)
    }

    /// All that follows the keyword of an ordinary usage.
    pub(super) fn feature(&mut self, declaration: &mut Declaration) -> Parse {
        self.feature_declaration(declaration)?;
        self.value(declaration)?;
        self.end(declaration)
    }

    /// A reference to the usage that this one stands for, or else `keyword` and a declaration.
    pub(super) fn reference_or(&mut self, keyword: &str, declaration: &mut Declaration) -> Parse {
        self.metadata_prefixes(declaration)?;
        self.mend_keyword();
        if self.eat(keyword) {
            if keyword == "use" {
                self.expect("case")?;
            }
            self.feature_declaration(declaration)?;
        } else if self.lexemes[self.position.saturating_sub(2)].word() == "#" {
            self.feature_declaration(declaration)?;
        } else if self.at_reference() {
            declaration.references = Some(self.reference()?);
            self.specializations(declaration)?;
        } else {
            let keyword = if keyword == "use" { "use case" } else { keyword };
            return Err(self.expected_name(&format!("`{keyword}` or a name")));
        }
        self.value(declaration)
    }

    /// Whether a typing, a specialization or another relation starts `distance` tokens ahead.
    pub(super) fn specializes_at(&self, distance: usize) -> bool {
        match self.ahead(distance).word() {
            ":" | ":>" | ":>>" | "::>" | "=>" | "defined" | "typed" | "subsets" | "specializes"
            | "redefines" | "references" | "crosses" => true,
            word => self.dialect == Dialect::KerMl && relation(word).is_some(),
        }
    }

    pub(super) fn specializations(&mut self, declaration: &mut Declaration) -> Parse {
        loop {
            match self.word() {
                "[" if declaration.multiplicity.is_none() => {
                    declaration.multiplicity = Some(self.multiplicity()?);
                }
                "ordered" => declaration.modifiers.is_ordered = self.eat("ordered"),
                "nonunique" => declaration.modifiers.is_nonunique = self.eat("nonunique"),
                _ if self.specializes_at(0) => self.specialization(declaration)?,
                _ => return Ok(()),
            }
        }
    }

    fn specialization(&mut self, declaration: &mut Declaration) -> Parse {
        let (word, span) = (self.word(), self.bump());
        match word {
            "defined" | "typed" | "featured" => self.expect("by")?,
            "disjoint" => self.expect("from")?,
            "inverse" => self.expect("of")?,
            "specializes" if !declaration.is_definition => {
                let message = "`specializes` is for definitions";
                self.lenient(span, message, "for a usage, write `:>` or `subsets`");
            }
            _ => {}
        }
        match word {
            ":" | "defined" | "typed" => loop {
                declaration.modifiers.is_conjugated |=
                    self.dialect == Dialect::SysMl && self.eat("~");
                if !self.at_reference() {
                    return Err(self.expected_name("the name of a type"));
                }
                declaration.types.push(self.reference()?);
                if !self.eat(",") {
                    break;
                }
            },
            ":>" | "subsets" | "specializes" => {
                declaration.specializes.extend(self.list(Self::reference)?)
            }
            ":>>" | "redefines" => declaration.redefines.extend(self.list(Self::reference)?),
            "::>" | "references" if declaration.references.is_some() => {
                return Err(self.error(span, "a usage can reference only one other", "keep one"));
            }
            "::>" | "references" => declaration.references = Some(self.reference()?),
            _ => {
                let relation = relation(word).unwrap_or(Relation::Crosses);
                let targets = self.list(Self::reference)?;
                declaration.relations.extend(targets.into_iter().map(|target| (relation, target)));
            }
        }
        Ok(())
    }

    pub(super) fn multiplicity(&mut self) -> Parse<Multiplicity> {
        self.expect("[")?;
        let first = self.bound()?;
        let multiplicity = match self.after("..", Self::bound)? {
            Some(upper) => Multiplicity { lower: Some(first), upper },
            None => Multiplicity { lower: None, upper: first },
        };
        self.expect("]")?;
        Ok(multiplicity)
    }

    pub(super) fn optional_multiplicity(&mut self) -> Parse<Option<Multiplicity>> {
        self.at("[").then(|| self.multiplicity()).transpose()
    }

    fn bound(&mut self) -> Parse<Expr> {
        let start = self.position;
        let bound = self.nested(1, Self::arithmetic)?;
        if self.position > start + 1 && !matches!(bound.kind, ExprKind::Name(_)) {
            let help = "declare an attribute with this value, and write its name here";
            self.lenient(bound.span, "a bound should be a number or a name", help);
        }
        Ok(bound)
    }

    pub(super) fn value(&mut self, declaration: &mut Declaration) -> Parse {
        let is_default = self.eat("default");
        let is_initial = self.eat(":=");
        if is_initial || self.eat("=") || is_default {
            declaration.value =
                Some(FeatureValue { expr: self.expression()?, is_initial, is_default });
        }
        Ok(())
    }

    /// The distance to the token after a `[..]` that starts `distance` ahead, if one does.
    pub(super) fn past_brackets(&self, distance: usize) -> usize {
        if self.ahead(distance).word() != "[" {
            return distance;
        }
        let rest = self.lexemes[self.position + distance + 1..].iter();
        let inside = rest.take_while(|l| !matches!(l.word(), "]" | "[" | ";" | "{" | "}"));
        distance + inside.count() + 2
    }

    /// The distance to the token after a reference that starts `distance` ahead, if one does.
    pub(super) fn past_reference(&self, mut distance: usize) -> usize {
        while self.ahead(distance).is_name() || self.ahead(distance).word() == "$" {
            if !matches!(self.ahead(distance + 1).word(), "." | "::") {
                return distance + 1;
            }
            distance += 2;
        }
        distance
    }
}

/// The relations that only KerML has.
fn relation(word: &str) -> Option<Relation> {
    Some(match word {
        "~" | "conjugates" => Relation::Conjugates,
        "chains" => Relation::Chains,
        "inverse" => Relation::InverseOf,
        "featured" => Relation::FeaturedBy,
        "disjoint" => Relation::DisjointFrom,
        "unions" => Relation::Unions,
        "intersects" => Relation::Intersects,
        "differences" => Relation::Differences,
        _ => return None,
    })
}
