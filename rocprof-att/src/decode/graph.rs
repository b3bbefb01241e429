//! The part of the code that waves have reached, linked so that a step needs no look-up.

use foldhash::HashMap;

use super::Category;
use crate::{Class, Code, Pc};

pub(super) type NodeId = u32;

/// Where a wave is in the code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    At(NodeId),
    /// Outside the known code; not yet reported, since the wave may execute nothing there.
    Missing(Option<Pc>),
    /// Unknown, and reported.
    Lost,
    /// Past `s_endpgm`.
    Finished,
}

#[derive(Clone, Copy)]
pub(super) enum Edge {
    Next,
    Target,
}

pub(super) struct Node {
    pub pc: Pc,
    pub class: Class,
    /// A bit for each of its usual categories.
    reported_as: u16,
    /// The same if it leaves just one token and `next` always follows, and otherwise none.
    passed_by: u16,
    next: NodeId,
    /// The address at the end of each edge, and its node once a wave has gone there.
    edges: [(Option<u64>, Option<NodeId>); 2],
}

impl Node {
    #[inline]
    pub(super) fn is_reported_as(&self, category: Category) -> bool {
        self.reported_as >> category as u8 & 1 == 1
    }

    /// The node after it, if such a report is all that it takes to get there.
    #[inline(always)]
    pub(super) fn next_after(&self, category: Category) -> Option<NodeId> {
        (u32::from(self.passed_by) >> category as u8 & 1 == 1).then_some(self.next)
    }

    /// The node after it, if it leaves no token and a wave has gone there.
    #[inline(always)]
    pub(super) fn next_in_silence(&self) -> Option<NodeId> {
        self.edges[Edge::Next as usize].1.filter(|_| self.class == Class::Hint)
    }
}

/// How the hardware reports an instruction that it really executes.
fn usual_categories(class: Class) -> &'static [Category] {
    use Category as Seen;
    match class {
        Class::ScalarAlu | Class::Jump => &[Seen::ScalarAlu],
        Class::ScalarMemory => &[Seen::ScalarMemory],
        Class::VectorAlu | Class::ScaledMatrix => &[Seen::VectorAlu],
        Class::VectorMemory => &[Seen::VectorMemory, Seen::Flat, Seen::RayTracing],
        Class::Lds => &[Seen::Lds, Seen::RayTracing],
        Class::Branch => &[Seen::BranchTaken, Seen::BranchNotTaken],
        Class::Message => &[Seen::Message, Seen::Immediate, Seen::ScalarAlu],
        Class::Immediate | Class::Barrier | Class::End => &[Seen::Immediate, Seen::Message],
        Class::BarrierWait => &[Seen::Immediate],
        Class::Hint => &[],
    }
}

pub(super) struct Graph<'a> {
    pub code: &'a dyn Code,
    nodes: Vec<Node>,
    ids: HashMap<Pc, NodeId>,
}

impl<'a> Graph<'a> {
    pub(super) fn new(code: &'a dyn Code) -> Self {
        Self { code, nodes: Vec::new(), ids: HashMap::default() }
    }

    #[inline]
    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    #[inline(always)]
    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub(super) fn class_at(&self, place: Place) -> Option<Class> {
        match place {
            Place::At(id) => Some(self.node(id).class),
            _ => None,
        }
    }

    pub(super) fn enter(&mut self, pc: Option<Pc>) -> Place {
        pc.and_then(|pc| self.find(pc)).map_or(Place::Missing(pc), Place::At)
    }

    fn find(&mut self, pc: Pc) -> Option<NodeId> {
        if let Some(&id) = self.ids.get(&pc) {
            return Some(id);
        }
        let instruction = self.code.instruction(pc)?;
        let id = NodeId::try_from(self.nodes.len()).ok()?;
        let next = pc.address.checked_add(instruction.size.into());
        let class = instruction.class;
        self.nodes.push(Node {
            pc,
            class,
            passed_by: 0,
            next: 0,
            reported_as: usual_categories(class).iter().map(|&seen| 1 << seen as u8).sum(),
            edges: [(next, None), (instruction.target, None)],
        });
        self.ids.insert(pc, id);
        Some(id)
    }

    #[inline]
    pub(super) fn follow(&mut self, from: NodeId, edge: Edge) -> Place {
        match self.node(from).edges[edge as usize] {
            (_, Some(id)) => Place::At(id),
            (address, None) => self.link(from, edge, address),
        }
    }

    #[cold]
    fn link(&mut self, from: NodeId, edge: Edge, address: Option<u64>) -> Place {
        let code_object = self.node(from).pc.code_object;
        let place = self.enter(address.map(|address| Pc { code_object, address }));
        if let Place::At(id) = place {
            let node = &mut self.nodes[from as usize];
            node.edges[edge as usize].1 = Some(id);
            use Class::*;
            if !matches!(node.class, Branch | Jump | Barrier | BarrierWait | End)
                && matches!(edge, Edge::Next)
            {
                (node.passed_by, node.next) = (node.reported_as, id);
            }
        }
        place
    }
}
