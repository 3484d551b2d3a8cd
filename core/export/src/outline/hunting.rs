//! What the search for violations adds to an answer.

use assay_report::hunting::{Hunting, Individual};
use assay_report::{Cell, ColumnRole, Conclusion, Row};

use super::Outline;
use super::Tone::{Doubtful, Faint, Plain};

impl Outline {
    pub(super) fn hunting(&mut self, conclusion: &Conclusion) {
        let Hunting { domains, census, individual, .. } = &conclusion.hunting;
        for domain in domains {
            self.line(1, Plain, &format!("domain of {}: {domain}", domain.feature));
            domain.notes.iter().for_each(|note| self.line(2, Faint, note));
        }
        if let Some(census) = census {
            self.table(&narrowed(conclusion));
            self.line(1, Plain, &format!("census: {census}"));
            census.array.iter().for_each(|array| self.line(1, Plain, &format!("array: {array}")));
        }
        individual.iter().for_each(|it| self.individual(it));
    }

    fn individual(&mut self, Individual { scores, text, question, doubt, .. }: &Individual) {
        let is_broken = scores.iter().filter(|it| it.truth.is_against());
        let broken = Vec::from_iter(is_broken.map(|it| it.name.as_str()));
        if broken.len() > 1 {
            self.line(1, Plain, &format!("this catch breaks: {}", broken.join(", ")));
        }
        match doubt {
            Some(doubt) => self.line(1, Doubtful, &format!("individual: not confirmed ({doubt})")),
            None => {
                let subject = &question.subject;
                let line = format!("individual: {subject} fails in the same way; see --individual");
                self.line(1, Faint, &line);
            }
        }
        if self.trace {
            text.lines().for_each(|line| self.line(2, Plain, line));
        }
    }
}

/// The table of mixes with its choices alone, and what each mix breaks as its reason.
fn narrowed(Conclusion { columns, rows, .. }: &Conclusion) -> Conclusion {
    let points = columns.iter().take_while(|it| it.role == ColumnRole::Input).count();
    let row = |row: &Row| {
        let broken = columns.iter().zip(&row.cells).filter(|(column, cell)| {
            column.role == ColumnRole::Property && **cell == Cell::Boolean(false)
        });
        let names = Vec::from_iter(broken.filter_map(|(it, _)| it.name.rsplit("::").next()));
        let reason = (!names.is_empty()).then(|| names.join(", ").into());
        Row { cells: row.cells[..points].to_vec(), status: row.status, reason }
    };
    let rows = Vec::from_iter(rows.iter().map(row)).into();
    Conclusion { columns: columns[..points].to_vec(), rows, ..Conclusion::default() }
}
