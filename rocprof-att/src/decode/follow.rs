//! Follows a wave through the code: tokens carry no addresses, only what kind of thing happened.

use super::graph::{Edge, Graph, NodeId, Place};
use super::header::Header;
use super::notice::Notices;
use super::traced::{Issued, Role};
use super::{Architecture, Category, Problem};
use crate::Class;

/// The longest run of instructions without tokens. It keeps a step's cost bounded.
const LONGEST_SILENCE: usize = 64;

/// One wave's progress through the code.
pub(super) struct Cursor {
    pub place: Place,
    /// Whether an immediate token stood for another instruction. It may have overtaken that
    /// instruction's own token, which then arrives when the wave is at the immediate.
    overtaken: bool,
}

impl Cursor {
    pub(super) const fn new(place: Place) -> Self {
        Self { place, overtaken: false }
    }
}

pub(super) struct Follower<'a> {
    pub graph: Graph<'a>,
    pub notices: Notices,
    pub header: Header,
}

impl Follower<'_> {
    /// Finds the instruction that `issued` stands for, and moves the cursor past it.
    pub(super) fn step(
        &mut self,
        cursor: &mut Cursor,
        issued: &mut Issued,
        later: &mut [Issued],
    ) -> Option<NodeId> {
        if let Some(next) = later
            .first_mut()
            .filter(|next| self.are_crossed(cursor.place, issued.category, next.category))
        {
            std::mem::swap(&mut issued.category, &mut next.category);
        }
        let found =
            if issued.category == Category::Trap { None } else { self.find(cursor, issued, later) };
        if issued.leads_to.is_some() {
            *cursor = Cursor::new(self.graph.enter(issued.leads_to));
        }
        found
    }

    fn find(&mut self, cursor: &mut Cursor, issued: &Issued, later: &[Issued]) -> Option<NodeId> {
        let category = issued.category;
        let immediate = category == Category::Immediate;
        for _ in 0..LONGEST_SILENCE {
            let Place::At(id) = cursor.place else { break };
            let class = self.graph.node(id).class;
            if class == Class::BarrierWait && self.header.omits_barrier_waits {
                if immediate && self.is_token_of_wait(id, later) {
                    return Some(self.pass(cursor, id, class, category));
                }
            } else if self.is_usual(id, issued)
                || (class == Class::Immediate && std::mem::take(&mut cursor.overtaken))
            {
                return Some(self.pass(cursor, id, class, category));
            } else if !matches!(class, Class::Hint | Class::Immediate | Class::BarrierWait) {
                // An instruction that no lane is active for is reported as an immediate.
                let skipped = immediate && class != Class::Branch;
                if !skipped && category != Category::Unknown {
                    break;
                }
                cursor.overtaken = immediate;
                return Some(self.pass(cursor, id, class, category));
            }
            cursor.place = self.graph.follow(id, Edge::Next);
        }
        self.lose(cursor);
        None
    }

    fn is_usual(&self, id: NodeId, issued: &Issued) -> bool {
        match issued.role {
            Role::End => self.graph.node(id).class == Class::End,
            _ => self.graph.node(id).is_reported_as(issued.category),
        }
    }

    /// An `s_barrier_wait` that was asked to leave no token sometimes leaves an immediate. It has,
    /// if the `later` tokens fit the code after it, up to the first that is not an immediate.
    fn is_token_of_wait(&mut self, wait: NodeId, mut later: &[Issued]) -> bool {
        let mut id = wait;
        for _ in 0..LONGEST_SILENCE {
            let (Place::At(next), [report, rest @ ..]) = (self.graph.follow(id, Edge::Next), later)
            else {
                break;
            };
            id = next;
            match (self.graph.node(id).class, report.category) {
                (Class::Hint, _) => {}
                (Class::Immediate, Category::Immediate) => later = rest,
                (Class::Immediate, _) | (_, Category::Immediate) => break,
                _ => return self.is_usual(id, report),
            }
        }
        false
    }

    #[inline]
    fn pass(&mut self, cursor: &mut Cursor, id: NodeId, class: Class, seen: Category) -> NodeId {
        cursor.place = match (class, seen) {
            (Class::End, _) => Place::Finished,
            (Class::Branch, Category::Unknown) => Place::Missing(None),
            (Class::Jump, _) | (_, Category::BranchTaken) => self.graph.follow(id, Edge::Target),
            _ => self.graph.follow(id, Edge::Next),
        };
        id
    }

    fn lose(&mut self, cursor: &mut Cursor) {
        match std::mem::replace(&mut cursor.place, Place::Lost) {
            Place::At(id) => self.notices.report(Problem::CodeMismatch(self.graph.node(id).pc)),
            Place::Missing(pc) => self.notices.report(Problem::CodeMissing(pc)),
            Place::Finished => self.notices.report(Problem::CodeMissing(None)),
            Place::Lost => {}
        }
    }

    /// Whether the next two instructions fit two reports only if those are exchanged. On gfx9,
    /// reports from different pipelines can arrive in the same cycle, and then in either order.
    fn are_crossed(&mut self, place: Place, first: Category, second: Category) -> bool {
        let Place::At(id) = place else { return false };
        let node = self.graph.node(id);
        self.header.architecture == Architecture::Gfx9
            && !node.is_reported_as(first)
            && node.is_reported_as(second)
            && ![first, second].contains(&Category::Immediate)
            && matches!(self.graph.follow(id, Edge::Next), Place::At(next) if self.graph.node(next).is_reported_as(first))
    }
}
