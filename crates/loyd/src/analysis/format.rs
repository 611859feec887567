//! The syntax of each graph format.

use std::io::{self, Write};

use serde_json::Value;

use crate::families::Kind;
use crate::keyword::keyword_enum;

/// Rises when an attribute changes its meaning.
const VERSION: u32 = 1;

keyword_enum! {
    /// A file format for a state graph. Its keyword is its file extension.
    #[non_exhaustive]
    pub enum GraphFormat as "graph format" {
        /// Graphviz's language.
        Dot,
        /// The XML format that Gephi, yEd and NetworkX read.
        #[strum(serialize = "graphml")]
        GraphMl,
        /// One object with lists of `nodes` and `edges`.
        Json,
    }
}

pub(super) struct Node<'a> {
    pub id: u32,
    pub position: &'a str,
    pub depth: u32,
    pub distance: Option<u32>,
}

pub(super) struct Edge<'a> {
    pub index: usize,
    pub source: u32,
    pub target: u32,
    pub text: &'a str,
}

const GRAPHML_KEYS: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="version" for="graph" attr.name="version" attr.type="int"/>
<key id="kind" for="graph" attr.name="kind" attr.type="string"/>
<key id="position" for="node" attr.name="position" attr.type="string"/>
<key id="depth" for="node" attr.name="depth" attr.type="int"/>
<key id="distance" for="node" attr.name="distance" attr.type="int"/>
<key id="move" for="edge" attr.name="move" attr.type="string"/>
<graph edgedefault="directed">"#;

impl GraphFormat {
    pub(super) fn begin_nodes(self, kind: Kind, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Dot => {
                writeln!(out, "digraph states {{\n  version={VERSION}; kind={kind};")?;
                writeln!(out, "  node [shape=box, fontname=monospace];")
            }
            Self::GraphMl => {
                writeln!(out, "{GRAPHML_KEYS}")?;
                writeln!(out, r#"<data key="version">{VERSION}</data><data key="kind">{kind}</data>"#)
            }
            Self::Json => {
                write!(out, r#"{{"version":{VERSION},"kind":"{kind}","directed":true,"multigraph":false,"nodes":["#)
            }
        }
    }

    pub(super) fn write_node(self, node: &Node, out: &mut dyn Write) -> io::Result<()> {
        let &Node { id, depth, distance, .. } = node;
        let position = self.escape(node.position);
        match self {
            Self::Dot => {
                let (words, attributes) = match distance {
                    None => ("dead".into(), "color=gray, fontcolor=gray".into()),
                    Some(0) => ("goal".into(), "distance=0, peripheries=2".into()),
                    Some(moves) => (format!("{moves} to go"), format!("distance={moves}")),
                };
                let (rows, style) = (position.replace('/', r"\n"), if id == 0 { ", style=bold" } else { "" });
                writeln!(out, r#"  {id} [label="{rows}\n{words}", depth={depth}, {attributes}{style}];"#)
            }
            Self::GraphMl => {
                write!(out, r#"<node id="n{id}"><data key="position">{position}</data>"#)?;
                write!(out, r#"<data key="depth">{depth}</data>"#)?;
                distance.iter().try_for_each(|moves| write!(out, r#"<data key="distance">{moves}</data>"#))?;
                writeln!(out, "</node>")
            }
            Self::Json => {
                let (comma, distance) = (if id == 0 { "" } else { "," }, Value::from(distance));
                writeln!(out, "{comma}")?;
                write!(out, r#"{{"id":{id},"position":{position},"depth":{depth},"distance":{distance}}}"#)
            }
        }
    }

    pub(super) fn begin_edges(self, out: &mut dyn Write) -> io::Result<()> {
        if self == Self::Json { write!(out, "\n],\"edges\":[") } else { Ok(()) }
    }

    pub(super) fn write_edge(self, edge: &Edge, out: &mut dyn Write) -> io::Result<()> {
        let (&Edge { source, target, .. }, text) = (edge, self.escape(edge.text));
        match self {
            Self::Dot => writeln!(out, r#"  {source} -> {target} [label="{text}"];"#),
            Self::GraphMl => {
                writeln!(out, r#"<edge source="n{source}" target="n{target}"><data key="move">{text}</data></edge>"#)
            }
            Self::Json => {
                writeln!(out, "{}", if edge.index == 0 { "" } else { "," })?;
                write!(out, r#"{{"source":{source},"target":{target},"move":{text}}}"#)
            }
        }
    }

    pub(super) fn end(self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Dot => writeln!(out, "}}"),
            Self::GraphMl => writeln!(out, "</graph>\n</graphml>"),
            Self::Json => writeln!(out, "\n]}}"),
        }
    }

    /// Keeps a user's labels as text. JSON's form comes with its quotes.
    fn escape(self, text: &str) -> String {
        match self {
            Self::Dot => text.replace('&', "&amp;").replace('\\', r"\\").replace('"', "\\\""),
            Self::GraphMl => text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
            Self::Json => Value::from(text).to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_cannot_break_out_of_their_strings() {
        let escaped =
            [GraphFormat::Dot, GraphFormat::GraphMl, GraphFormat::Json].map(|format| format.escape(r#"<"\&"#));
        assert_eq!(escaped, [r#"<\"\\&amp;"#, r#"&lt;"\&amp;"#, r#""<\"\\&""#]);
    }
}
