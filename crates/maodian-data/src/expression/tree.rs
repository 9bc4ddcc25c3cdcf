use maodian_value::{TableKey, Text, Value};

use super::functions::Function;
use super::operators::{Binary, Number, Unary};
use crate::Step;
use crate::store::NumberSlots;

/// A node of an expression's tree. Consecutive operators of one precedence share a node, so a tree is only as deep as
/// its source is nested.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    Constant(Value),
    /// A name, and steps into what it stands for.
    Path(Text, Vec<Segment>),
    /// Steps into any other value.
    Inside(Box<Node>, Vec<Segment>),
    List(Vec<Node>),
    /// A table with keys.
    Map(Vec<(TableKey, Node)>),
    Not(Box<Node>),
    Length(Box<Node>),
    Unary(Unary, Box<Node>),
    /// A first operand, and binary operations that are applied to it from left to right.
    Chain(Box<Node>, Vec<(Binary, Node)>),
    And(Vec<Node>),
    Or(Vec<Node>),
    Concat(Vec<Node>),
    If(Box<[Node; 3]>),
    Raw(Box<Node>),
    /// A message's name, and its table of arguments or a constant `nil`.
    Message(Text, Box<Node>),
    Language,
    InputDevice,
    Call(Function, Vec<Node>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Segment {
    Fixed(Step),
    Computed(Node),
}

impl Node {
    pub(crate) const NIL: Self = Self::Constant(Value::Nil);

    /// Its value, if it is only basic arithmetic on constants and on the numbers in `slots`.
    #[inline(always)]
    pub(crate) fn number(&self, slots: &mut NumberSlots) -> Option<Number> {
        match self {
            Self::Path(name, _) => slots.take(name),
            Self::Constant(value) => Number::exactly(value),
            Self::Chain(first, rest) => first.number_after(rest, slots),
            _ => None,
        }
    }

    #[inline]
    fn number_after(&self, operations: &[(Binary, Self)], slots: &mut NumberSlots) -> Option<Number> {
        let mut left = self.number(slots)?;
        for (operator, right) in operations {
            left = operator.basic(left, right.number(slots)?)?;
        }
        Some(left)
    }

    /// Adds the names of the messages that it uses, in the order written.
    pub(crate) fn message_names<'a>(&'a self, names: &mut Vec<&'a str>) {
        if let Self::Message(name, _) = self {
            names.push(name);
        }
        if let Self::Inside(inner, _)
        | Self::Not(inner)
        | Self::Length(inner)
        | Self::Unary(_, inner)
        | Self::Chain(inner, _)
        | Self::Raw(inner)
        | Self::Message(_, inner) = self
        {
            inner.message_names(names);
        }
        let mut visit = |node: &'a Self| node.message_names(names);
        match self {
            Self::Path(_, segments) | Self::Inside(_, segments) => {
                for segment in segments {
                    if let Segment::Computed(index) = segment {
                        visit(index);
                    }
                }
            }
            Self::List(nodes) | Self::And(nodes) | Self::Or(nodes) | Self::Concat(nodes) | Self::Call(_, nodes) => {
                for node in nodes {
                    visit(node);
                }
            }
            Self::Map(entries) => {
                for (_, node) in entries {
                    visit(node);
                }
            }
            Self::Chain(_, rest) => {
                for (_, node) in rest {
                    visit(node);
                }
            }
            Self::If(nodes) => {
                for node in nodes.iter() {
                    visit(node);
                }
            }
            _ => {}
        }
    }
}
