//! The part of the code that waves have reached, linked so that a step needs no look-up.

use std::collections::HashMap;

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
    /// The address at the end of each edge, and its node once a wave has gone there.
    edges: [(Option<u64>, Option<NodeId>); 2],
}

pub(super) struct Graph<'a> {
    pub code: &'a dyn Code,
    nodes: Vec<Node>,
    ids: HashMap<Pc, NodeId>,
}

impl<'a> Graph<'a> {
    pub(super) fn new(code: &'a dyn Code) -> Self {
        Self { code, nodes: Vec::new(), ids: HashMap::new() }
    }

    #[inline]
    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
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
        let edges = [(next, None), (instruction.target, None)];
        self.nodes.push(Node { pc, class: instruction.class, edges });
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
            self.nodes[from as usize].edges[edge as usize].1 = Some(id);
        }
        place
    }
}
