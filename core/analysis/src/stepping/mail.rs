//! Follows each message of a run from its sender, through a queue, to its taker.

use assay_report::stepping::Message;
use assay_runtime::ir::{Note, NoteKind, Program};
use assay_runtime::{Step, Traffic, Value};

pub struct Mail<'p> {
    program: &'p Program,
    messages: Vec<Message>,
    /// Positions in `messages`, as each of the program's queues holds them.
    queues: Vec<Vec<usize>>,
    /// What was last sent. Each queue that it reaches gets a copy.
    posting: Option<Message>,
    /// What was last taken, if nothing has been sent since. It may yet be discarded, or handed on.
    in_hand: Option<usize>,
}

impl<'p> Mail<'p> {
    pub fn new(program: &'p Program) -> Self {
        let queues = vec![Vec::new(); program.queues.len()];
        Mail { program, messages: Vec::new(), queues, posting: None, in_hand: None }
    }

    pub fn follow(&mut self, number: u32, step: &Step) {
        (self.posting, self.in_hand) = (None, None);
        let mut traffic = step.traffic.iter().peekable();
        for (position, (note, value)) in step.notes.iter().enumerate() {
            while let Some(change) = traffic.next_if(|it| it.notes <= position) {
                self.change(number, change);
            }
            self.read(number, &self.program.notes[note.index()], value.as_ref());
        }
        traffic.for_each(|change| self.change(number, change));
    }

    pub fn into_messages(self) -> Vec<Message> {
        self.messages
    }

    fn read(&mut self, number: u32, note: &Note, value: Option<&Value>) {
        let posted = |from| Message {
            text: value.map_or_else(String::new, |it| self.program.show(it, &note.value_type).text),
            from,
            to: None,
            sent: number,
            taken: None,
            is_discarded: false,
        };
        match (&note.kind, self.in_hand) {
            (NoteKind::Sent, _) => {
                (self.posting, self.in_hand) = (Some(posted(note.party.clone())), None);
            }
            (NoteKind::FromOutside(_), _) => {
                (self.posting, self.in_hand) = (Some(posted(None)), None);
                if note.party.is_some() {
                    self.in_hand = self.deliver(note.party.clone(), Some(number), false);
                }
            }
            (NoteKind::Discarded, Some(taken)) => self.messages[taken].is_discarded = true,
            (NoteKind::Discarded | NoteKind::LeftSystem, _) => {
                self.deliver(None, Some(number), note.kind == NoteKind::Discarded);
            }
            _ => {}
        }
    }

    fn change(&mut self, number: u32, &Traffic { queue, removed_at, .. }: &Traffic) {
        if let Some(position) = removed_at {
            let taken = self.queues[queue.index()].remove(position);
            self.messages[taken].taken = Some(number);
            (self.posting, self.in_hand) = (None, Some(taken));
            return;
        }
        let party = self.program.queues[queue.index()].party.clone();
        // With nothing being sent, a machine hands what it took to a do behaviour.
        let queued = self.deliver(Some(party), None, false).or(self.in_hand);
        let queued = queued.expect("a message is sent or taken before it is queued");
        self.messages[queued].taken = None;
        self.queues[queue.index()].push(queued);
    }

    fn deliver(
        &mut self,
        to: Option<String>,
        taken: Option<u32>,
        is_discarded: bool,
    ) -> Option<usize> {
        self.messages.push(Message { to, taken, is_discarded, ..self.posting.clone()? });
        Some(self.messages.len() - 1)
    }
}
