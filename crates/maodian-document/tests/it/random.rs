use maodian_document::{Document, NodeId};

const FILES: [&str; 3] = [
    "\u{feff}<?xml version='1.0'?>\r\n<!-- top -->\r\n<Layout xmlns='a>b'>\r\n\t<A id='a' left='b.right'/> <!-- one -->\r\n\r\n\t<B id=\"b\"\r\n\t   text=\"背包 &amp; \r\n x\">\r\n\t\t<C/>\r\n\t</B>\r\n\t<Script><![CDATA[\r\n if a < b then end\r\n]]></Script>\r\n</Layout>\r\n",
    "<Layout><A id='a'/> <B to='a' ><C/><!-- c --><D></D></B ></Layout>",
    "<Layout/>",
];
const VALUES: [&str; 7] = ["", "1 2", "a.right+8", "<&>\"'", "第\n二\t行", "]]>", "\u{0}"];

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % count
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())]
    }
}

fn ids(document: &Document) -> Vec<NodeId> {
    document.nodes().map(|node| node.id()).collect()
}

/// Everything that can be read of the elements.
fn outline(document: &Document) -> Vec<String> {
    let describe = |node: maodian_document::Node<'_>| {
        let fields: Vec<_> = node.attributes().map(|field| (field, node.value_range(field.0))).collect();
        format!("{} {fields:?} {:?} {}", node.name(), node.range(), node.outwards().count())
    };
    document.nodes().map(describe).collect()
}

fn edit(document: &mut Document, dice: &mut Dice) -> maodian_document::Result {
    let all = ids(document);
    let [a, b, c] = [(); 3].map(|()| dice.pick(&all));
    let name = dice.pick(&["text", "left", "id", "on-click"]);
    let value = dice.pick(&VALUES);
    let position = dice.below(4);
    match dice.below(12) {
        0 | 1 => document.set(a, name, value).map(|()| assert_eq!(document.get(a, name), Some(value))),
        2 => document.unset(a, name).map(|()| assert_eq!(document.get(a, name), None)),
        3 => document.add(a, position, "Label", &[(name, value)]).map(drop),
        4 => document.remove(&[a, b]).map(|()| assert!(document.node(a).is_none())),
        5 => document.move_to(&[a, b], c, position).map(|()| assert_eq!(ids(document).len(), all.len())),
        6 => document.duplicate(&[a, b]).map(drop),
        7 => document.wrap(&[a, b], "Panel", &[]).map(drop),
        8 => document.unwrap(a).map(drop),
        9 => document.rename(a, dice.pick(&["a", "b", "名字", "9"])),
        10 => document.copy(&[a]).and_then(|copy| document.paste(b, position, &copy)).map(drop),
        _ => document.set_name(a, "Image"),
    }
}

#[test]
fn random_edits_stay_valid_and_undo_to_the_same_bytes() {
    for seed in 0..150 {
        let mut dice = Dice(seed);
        let file = FILES[seed as usize % FILES.len()];
        let mut document = Document::new("main.xml", file);
        let mut states = vec![(document.to_bytes(), ids(&document))];
        for _ in 0..25 {
            let before = document.text().to_owned();
            let types: Vec<_> = document.nodes().map(|node| (node.id(), node.name().to_owned())).collect();
            let count = 1 + dice.below(2);
            if document.transact("", |document| (0..count).try_for_each(|_| edit(document, &mut dice))).is_err() {
                assert_eq!(document.text(), before, "seed {seed}");
            }
            let fresh = Document::new("main.xml", document.to_bytes());
            assert!(fresh.faults().is_empty(), "seed {seed}: {}", fresh.faults());
            assert_eq!(outline(&fresh), outline(&document), "seed {seed}");
            for (id, name) in types {
                assert!(document.node(id).is_none_or(|node| [name.as_str(), "Image"].contains(&node.name())));
            }
            if file.contains('\r') {
                assert!(!document.text().replace("\r\n", "").contains(['\r', '\n']), "seed {seed}");
            }
            states.truncate(document.steps());
            states.push((document.to_bytes(), ids(&document)));
        }
        for state in states.iter().rev().skip(1) {
            assert!(document.undo());
            assert_eq!(outline(&Document::new("main.xml", document.to_bytes())), outline(&document), "seed {seed}");
            assert_eq!(&(document.to_bytes(), ids(&document)), state, "seed {seed}");
        }
        assert_eq!(document.to_bytes(), file.as_bytes());
        for state in &states[1..] {
            assert!(document.redo());
            assert_eq!(outline(&Document::new("main.xml", document.to_bytes())), outline(&document), "seed {seed}");
            assert_eq!(&(document.to_bytes(), ids(&document)), state, "seed {seed}");
        }
    }
}
