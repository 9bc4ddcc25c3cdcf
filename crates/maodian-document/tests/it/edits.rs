use maodian_document::{Document, Error, Fragment, NodeId, relative_path};

fn layout(body: &str) -> Document {
    Document::new("main.xml", format!("<Layout>{body}</Layout>"))
}

fn body(document: &Document) -> &str {
    &document.text()["<Layout>".len()..document.text().len() - "</Layout>".len()]
}

fn at(document: &Document, id: &str) -> NodeId {
    document.find(id).unwrap()
}

fn root(document: &Document) -> NodeId {
    document.root().unwrap().id()
}

#[test]
fn attributes_keep_their_quotes_and_spacing() {
    let mut document = layout("<A id='a'  x = '1' y=\"&#50;\" />");
    let a = at(&document, "a");
    document.set(a, "x", "it's <b> & \"c\"\n").unwrap();
    document.set(a, "y", "2").unwrap();
    document.set(a, "z", "3").unwrap();
    assert_eq!(body(&document), "<A id='a'  x = 'it&apos;s &lt;b> &amp; \"c\"&#10;' y=\"&#50;\" z=\"3\" />");
    assert_eq!(document.get(a, "x"), Some("it's <b> & \"c\"\n"));
    document.unset(a, "x").unwrap();
    assert_eq!(body(&document), "<A id='a' y=\"&#50;\" z=\"3\" />");
}

#[test]
fn a_tag_with_an_attribute_on_each_line_stays_so() {
    let mut document = layout("<A id='a'\r\n   x='1'/>");
    let a = at(&document, "a");
    document.set(a, "y", "2").unwrap();
    assert_eq!(body(&document), "<A id='a'\r\n   x='1'\r\n   y='2'/>");
    document.unset(a, "x").unwrap();
    document.unset(a, "id").unwrap();
    document.set(a, "id", "b").unwrap();
    assert_eq!(body(&document), "<A id='b' y='2'/>");
}

#[test]
fn what_xml_cannot_hold_is_refused() {
    let mut document = layout("<A id='a'/>");
    let a = at(&document, "a");
    assert!(matches!(document.set(a, "x", "\u{1}"), Err(Error::Malformed(_))));
    assert!(matches!(document.set(a, "x='1' y", "2"), Err(Error::Malformed(_))));
    assert!(matches!(document.insert(a, 0, "</A><A>"), Err(Error::Malformed(_))));
    assert!(matches!(document.paste(a, 0, &Fragment::new("words")), Err(Error::Malformed(_))));
    assert_eq!(document.move_to(&[a], a, 0), Err(Error::Misplaced));
    assert_eq!(document.remove(&[root(&document)]), Err(Error::Misplaced));
    assert_eq!((document.is_modified(), document.steps()), (false, 0));
}

#[test]
fn new_elements_take_their_neighbours_indentation_and_line_ends() {
    let before = "\r\n\t<A id='a'/> <!-- about a -->\r\n\t<B id='b'/>\r\n";
    let mut document = layout(before);
    let c = document.add(root(&document), 1, "C", &[("x", "1")]).unwrap();
    let d = document.insert(at(&document, "b"), 9, "<D>\n\t<E/>\n</D>").unwrap()[0];
    let expected = "\r\n\t<A id='a'/> <!-- about a -->\r\n\t<C x='1'/>\r\n\t<B id='b'>\r\n\t\t<D>\r\n\t\t\t<E/>\r\n\t\t</D>\r\n\t</B>\r\n";
    assert_eq!(body(&document), expected);
    document.remove(&[c, d]).unwrap();
    assert_eq!(body(&document), before);
}

#[test]
fn moving_reindents_all_but_text_and_values_and_keeps_identity() {
    let mut document = layout("\n  <A id='a' t='x\n  y'>\n    <S><![CDATA[\n    s\n]]></S>\n  </A>\n  <B id='b'/>\n");
    let (a, b) = (at(&document, "a"), at(&document, "b"));
    document.move_to(&[a], b, 0).unwrap();
    let expected = "\n  <B id='b'>\n    <A id='a' t='x\n  y'>\n      <S><![CDATA[\n    s\n]]></S>\n    </A>\n  </B>\n";
    assert_eq!(body(&document), expected);
    assert_eq!((at(&document, "a"), at(&document, "b"), document.steps()), (a, b, 1));
}

#[test]
fn wrapping_and_unwrapping_give_the_same_text_back() {
    let before = "\n  <A id='a'/>\n  <B id='b'/>\n";
    let mut document = layout(before);
    let both = [at(&document, "a"), at(&document, "b")];
    let group = document.wrap(&both, "Panel", &[]).unwrap();
    assert_eq!(body(&document), "\n  <Panel>\n    <A id='a'/>\n    <B id='b'/>\n  </Panel>\n");
    assert_eq!(document.unwrap(group).unwrap(), both);
    assert_eq!(body(&document), before);
}

#[test]
fn renaming_changes_the_anchors_that_name_the_element_and_no_others() {
    let text = |id: &str| {
        format!(
            "<A id='{id}' text='a.left'/><B left='{id}.right+1.5' top='ab.top' right='right-1.5' to='main:{id}'/>\
             <Component name='C'><P><L id='a'/><M to='a'/></P></Component><C id='c'/><D to='c/a'/><E to='bag:a'/>\
             <List><R bottom=' {id}.top'/></List><Style for='a'/>"
        )
    };
    let mut document = layout(&text("a"));
    let a = at(&document, "a");
    document.rename(a, "标题").unwrap();
    assert_eq!(body(&document), text("标题"));
    document.rename(at(&document, "a"), "inner").unwrap();
    assert!(body(&document).contains("<L id='inner'/><M to='inner'/>") && body(&document).contains("'c/inner'"));
    assert_eq!(document.rename(a, "c"), Err(Error::IdTaken("c".into())));
    assert_eq!(document.rename(a, "Screen"), Err(Error::BadId("Screen".into())));
}

#[test]
fn sizes_follow_a_renamed_or_copied_widget() {
    let mut document = layout("<A id='a'/><B id='b' size='a.width*0.5, a.height + 2' width='1.5' height='fit'/>");
    document.rename(at(&document, "a"), "title").unwrap();
    assert!(body(&document).contains("size='title.width*0.5, title.height + 2' width='1.5'"));
    document.duplicate(&[at(&document, "title"), at(&document, "b")]).unwrap();
    assert!(body(&document).contains("id='b2' size='title2.width*0.5, title2.height + 2'"));
}

#[test]
fn copies_get_free_ids_and_anchor_to_each_other() {
    let mut document = layout("\n  <A id='slot1' top='x.top'/>\n  <B id='b' left='slot1.right'/>\n  <X id='x'/>\n");
    document.duplicate(&[at(&document, "slot1"), at(&document, "b")]).unwrap();
    assert!(body(&document).contains("\n  <A id='slot2' top='x.top'/>\n  <B id='b2' left='slot2.right'/>\n  <X"));
}

#[test]
fn pasted_paths_name_the_same_files() {
    let from = layout("<A id='a' src='art/a.xml#x' background='#fff' font='/f.ttf'/>");
    let mut to = Document::new("windows/bag.xml", "<Layout/>");
    to.paste(root(&to), 0, &from.copy(&[at(&from, "a")]).unwrap()).unwrap();
    assert_eq!(body(&to), "\n  <A id='a' src='../art/a.xml#x' background='#fff' font='/f.ttf'/>\n");
    assert_eq!(relative_path("a/b/c.xml", "a/d/e.png"), "../d/e.png");
}

#[test]
fn undo_restores_the_whole_gesture_and_its_elements() {
    let mut document = layout("<A id='a' x='1'/><B id='b'/>");
    let (a, b) = (at(&document, "a"), at(&document, "b"));
    document.begin("drag");
    for x in 2..9 {
        document.set(a, "x", &x.to_string()).unwrap();
    }
    document.remove(&[b]).unwrap();
    document.commit();
    assert_eq!((document.undo_label(), document.steps()), (Some("drag"), 1));
    assert!(document.undo() && !document.is_modified());
    assert_eq!(at(&document, "b"), b);
    document.transact("nothing", |it| it.set(a, "x", "2").and_then(|()| it.set(a, "x", "1"))).unwrap();
    assert_eq!((document.steps(), document.redo_label()), (0, Some("drag")));
}

#[test]
fn elements_keep_their_identity_through_typing_that_breaks_the_file() {
    let mut document = layout("<A x='1'/><A id='b'/>");
    let before: Vec<_> = document.nodes().map(|node| node.id()).collect();
    document.replace(8..8, "<A").unwrap();
    assert!(document.faults().has_errors() && document.root().is_none());
    assert_eq!(document.set(before[1], "x", "2"), Err(Error::Gone));
    document.replace(10..10, "/>").unwrap();
    assert_eq!(document.nodes().skip(2).map(|node| node.id()).collect::<Vec<_>>(), before[1..]);
}

#[test]
fn content_and_type_can_be_replaced() {
    let mut document = layout("<A id='a' />");
    let a = at(&document, "a");
    document.set_content(a, "x = t[u[1]]>2").unwrap();
    document.set_name(a, "Script").unwrap();
    assert_eq!(document.node(a).map(|node| (node.name(), node.content())), Some(("Script", Some("x = t[u[1]]>2"))));
}

#[test]
fn changed_attributes_are_listed_until_anything_else_changes() -> maodian_document::Result {
    let mut document = Document::new("main.xml", "<Layout><A id='a' x='1'/><B/></Layout>");
    let a = document.find("a").expect("the element");
    let listed = |document: &Document, since| {
        let describe =
            |change: &maodian_document::AttributeChange| format!("{}={:?}", change.name, change.before.as_deref());
        document.changes_since(since).map(|changes| changes.iter().map(describe).collect::<Vec<_>>().join(" "))
    };
    let start = document.revision();
    document.set(a, "x", "22")?;
    let middle = document.revision();
    document.set(a, "y", "3")?;
    document.undo();
    assert_eq!(listed(&document, start).as_deref(), Some(r#"x=Some("1") y=None y=Some("3")"#));
    assert_eq!(listed(&document, middle).as_deref(), Some(r#"y=None y=Some("3")"#));
    document.add(a, 0, "B", &[("z", "1")])?;
    assert_eq!(listed(&document, middle), None);
    assert_eq!(document.nodes_of_type("B").count(), 2);
    Ok(())
}
