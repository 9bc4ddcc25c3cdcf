<Layout version="1">
  <!-- Hover changes no rectangle, or where the pointer settles would depend on where it has been. -->
  <Style for="Panel Image Label List">
    <When state="hover" tint="#8f8"/>
  </Style>
  <Style for="Label" font-size="11"/>
  <Style name="card" background="#345" padding="3" radius="4" transition="120ms">
    <When state="hover" background="#c44" color="gold" opacity="0.8"/>
    <When state="disabled" opacity="0.4" padding="6"/>
    <When state="locked" size="50 30" layout="column" font-size="20"/>
  </Style>
  <Style name="wide" style="card" width="90%">
    <When state="selected !locked" translate="6 4" z="2" clip="true"/>
    <When if-page="1" height="18" background="a.png"/>
    <When if="{flag}" rotate="90" border="1 white"/>
  </Style>
  <Style name="skinned" color="{palette.accent}">
    <Part name="fill" background="b.png"/>
    <Part name="thumb" background="orange"/>
    <When state="locked"><Part name="track" height="14"/></When>
  </Style>

  <!-- Rows have one size, or the place of those in view would depend on which others have been measured. -->
  <Component name="Rows">
    <List items="{rows}" key="id" size="70 60" row-height="14" select="single">
      <Panel if="{item.is_marked}" size="40 14" background="a.png"/>
      <Panel size="40 14" background="{item.color}">
        <Label id="name" text="{index} {item.name}"/>
        <Panel left="name.right" size="4 4" background="white"/>
      </Panel>
    </List>
  </Component>
  <Component name="Tiles">
    <List items="{rows}" size="70 60" layout="grid">
      <Label size="20 14" text="{item.name}" background="{item.color}" style="card"/>
    </List>
  </Component>
  <Component name="Sheet">
    <Table items="{rows}" key="id" size="90 60" row-height="14" header-height="14" sort-by="name" where="{not item.is_marked}">
      <Column title="a" field="name"/>
      <Column width="40"><Panel height="10" background="{item.color}"/></Column>
    </Table>
  </Component>
  <Component name="Repeated">
    <Repeat items="{rows}" key="id">
      <Label text="{item.name}" color="{item.color}" visible="{not item.is_marked}"/>
    </Repeat>
  </Component>

  <Panel id="keeps_it_open" visible="false"/>
</Layout>
