use std::iter::successors;

use vorchess_core::{IllegalMove, Ply, Position, Variant};

use super::{GameResult, Notes, Ruling, Tags};

/// A point in a [`Record`]: its start, or the position after one of its plies.
///
/// An id stays valid while its record is edited. Using it with another record may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The start of every record.
    pub const ROOT: NodeId = NodeId(0);

    /// A number for the node, to send elsewhere. [`Record::node`] turns it back.
    pub const fn index(self) -> u32 {
        self.0
    }
}

#[derive(Clone, Debug)]
struct Node {
    position: Position,
    /// The parent and the ply that leads from it. Only the root has none.
    arrival: Option<(NodeId, Ply)>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    is_removed: bool,
    notes: Option<Box<Notes>>,
}

impl Node {
    fn new(position: Position, arrival: Option<(NodeId, Ply)>) -> Node {
        Node {
            position,
            arrival,
            first_child: None,
            last_child: None,
            next_sibling: None,
            is_removed: false,
            notes: None,
        }
    }
}

/// One game: its tags, its result and a tree of legal plies with their notes.
///
/// The first child of a node continues its line, and the others are variations. The record prints
/// as canonical PGN, and parses from the text of a game.
///
/// ```
/// use vorchess_core::{Position, Variant};
/// use vorchess_notation::parse_ply;
/// use vorchess_notation::pgn::{NodeId, Record};
///
/// let mut record = Record::new(Position::new(Variant::Vortex));
/// record.tags_mut().set("White", "Ann");
/// let first = record.add(NodeId::ROOT, parse_ply(record.start(), "e4")?)?;
/// let second = record.add(NodeId::ROOT, parse_ply(record.start(), "Ve3")?)?;
/// assert_eq!(record.end(), first);
/// record.make_main_line(second);
/// assert!(record.to_string().ends_with("\n\n1. Ve3 (1. e4) *\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) tags: Tags,
    pub(super) result: GameResult,
    pub(super) ruling: Option<Ruling>,
    /// Flat, so that no length or depth of game makes anything recurse.
    nodes: Vec<Node>,
}

impl Record {
    /// An unfinished game with no moves, and `?` in the tags that every game should have.
    pub fn new(start: Position) -> Record {
        let mut tags = Tags::default();
        for (name, unknown) in
            [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")]
        {
            tags.set(name, unknown);
        }
        for player in start.variant().players() {
            tags.set(player.id(), "?");
        }
        tags.set("Result", "*");
        tags.set("Variant", super::write::variant_tag(start.variant()));
        let mut record = Record::with_tags(start, tags);
        record.tags = record.written_tags();
        record
    }

    pub(super) fn with_tags(start: Position, tags: Tags) -> Record {
        let mut nodes = Vec::with_capacity(128);
        nodes.push(Node::new(start, None));
        Record { tags, result: GameResult::Unfinished, ruling: None, nodes }
    }

    /// The game being played.
    pub fn variant(&self) -> Variant {
        self.start().variant()
    }

    /// The first position.
    pub fn start(&self) -> &Position {
        self.position(NodeId::ROOT)
    }

    /// The tags.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The tags, to edit. `Variant`, `HouseRules`, `Order`, `SetUp`, `FEN` and `Result` are always
    /// written from the record itself, whatever stands here.
    pub fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }

    /// The result. Adding or removing plies leaves it alone: see [`Record::set_outcome`].
    pub fn result(&self) -> GameResult {
        self.result
    }

    /// The arbiter's result, if the `Result` tag gives one such as `+/-` or `0-0`.
    ///
    /// Unless it names a winner, [`Record::result`] is [`GameResult::Unfinished`].
    pub fn ruling(&self) -> Option<Ruling> {
        self.ruling
    }

    /// The ruling or else the result, as it is written.
    pub fn result_text(&self) -> &'static str {
        let variant = self.variant();
        self.ruling.map_or(self.result.text(variant), |ruling| ruling.text(variant))
    }

    /// The node with this [index](NodeId::index), unless there is none or it was removed.
    pub fn node(&self, index: u32) -> Option<NodeId> {
        self.nodes.get(index as usize).filter(|node| !node.is_removed).map(|_| NodeId(index))
    }

    /// The position at a node.
    pub fn position(&self, node: NodeId) -> &Position {
        &self.at(node).position
    }

    /// The ply that leads to a node; `None` at the root.
    pub fn ply(&self, node: NodeId) -> Option<Ply> {
        self.at(node).arrival.map(|(_, ply)| ply)
    }

    /// That ply in short form.
    pub fn san(&self, node: NodeId) -> Option<String> {
        let (parent, ply) = self.at(node).arrival?;
        Some(crate::san::between(self.position(parent), ply, self.position(node)))
    }

    /// The node before this one.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.at(node).arrival.map(|(parent, _)| parent)
    }

    /// The nodes after this one: the one that continues its line, then the variations.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.at(node).first_child, |&child| self.at(child).next_sibling)
    }

    /// The nodes that follow this one to the end of its line.
    pub fn line_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.at(node).first_child, |&child| self.at(child).first_child)
    }

    /// A node for each ply of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_after(NodeId::ROOT)
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(NodeId::ROOT)
    }

    /// A node for each ply from the start up to and including this one.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let ancestors = successors(Some(node), |&node| self.parent(node));
        let mut path: Vec<NodeId> = ancestors.filter(|&node| node != NodeId::ROOT).collect();
        path.reverse();
        path
    }

    /// The notes on the ply that leads to a node. The root's are those before the first move.
    pub fn notes(&self, node: NodeId) -> &Notes {
        static NONE: Notes = Notes::NONE;
        self.at(node).notes.as_deref().unwrap_or(&NONE)
    }

    /// The notes, to edit.
    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.at_mut(node).notes.get_or_insert_default()
    }

    /// Adds a ply after `parent`, as a variation if one follows already, and gives its node.
    ///
    /// If the same ply is there, that node is given instead. Play may go on past a draw by rule.
    pub fn add(&mut self, parent: NodeId, ply: Ply) -> Result<NodeId, IllegalMove> {
        if let Some(known) = self.children(parent).find(|&child| self.ply(child) == Some(ply)) {
            return Ok(known);
        }
        Ok(self.append(parent, ply, self.position(parent).after_ply(ply)?))
    }

    /// Always a new node: a file may repeat a move to comment on another line.
    #[inline]
    pub(super) fn append(&mut self, parent: NodeId, ply: Ply, position: Position) -> NodeId {
        let (node, is_removed) = (NodeId(self.nodes.len() as u32), self.at(parent).is_removed);
        self.nodes.push(Node { is_removed, ..Node::new(position, Some((parent, ply))) });
        self.link(parent, node);
        node
    }

    /// Removes a node and all that follows it. For the root, that is every ply.
    pub fn remove(&mut self, node: NodeId) {
        let parent = self.parent(node).unwrap_or(node);
        let (mut doomed, kept): (Vec<_>, Vec<_>) =
            self.children(parent).partition(|&child| child == node || parent == node);
        self.relink(parent, kept);
        while let Some(next) = doomed.pop() {
            doomed.extend(self.children(next));
            self.at_mut(next).is_removed = true;
        }
    }

    /// Puts a node first among its siblings, so that it continues its parent's line.
    pub fn promote(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else { return };
        let (first, others): (Vec<_>, _) = self.children(parent).partition(|&child| child == node);
        self.relink(parent, [first, others].concat());
    }

    /// Promotes a node and everything before it, so that the main line goes through it.
    pub fn make_main_line(&mut self, node: NodeId) {
        for step in self.path(node) {
            self.promote(step);
        }
    }

    fn link(&mut self, parent: NodeId, child: NodeId) {
        match self.at_mut(parent).last_child.replace(child) {
            Some(last) => self.at_mut(last).next_sibling = Some(child),
            None => self.at_mut(parent).first_child = Some(child),
        }
    }

    fn relink(&mut self, parent: NodeId, children: Vec<NodeId>) {
        let node = self.at_mut(parent);
        (node.first_child, node.last_child) = (None, None);
        for child in children {
            self.at_mut(child).next_sibling = None;
            self.link(parent, child);
        }
    }

    fn at(&self, node: NodeId) -> &Node {
        &self.nodes[node.0 as usize]
    }

    fn at_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.0 as usize]
    }
}
