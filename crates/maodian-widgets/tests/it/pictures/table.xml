<Layout version="1">
  <Panel background="{palette.window}">
    <Table id="wares" pos="16 16" size="448 160" key="name" sort-by="price" descending="true" select="single" selected="Bow"
           radius="6" border="1 {palette.border}" background="{palette.surface}"
           items="{ { {name = 'Sword', price = 120, stock = 0.3}, {name = 'Bow', price = 85, stock = 0.8}, {name = 'Tea', price = 4, stock = 1},
                      {name = 'A name that is too long for its column', price = 60, stock = 0.5}, {name = 'Robe', price = 30, stock = 0} } }">
      <Column title="Name" field="name"/>
      <Column title="Stock" field="stock" width="130"><Progress value="{item.stock}" max="1"/></Column>
      <Column title="Price" field="price" width="120" text-align="end"/>
    </Table>
    <Table pos="16 192" size="448 112" count="30" direction="rtl" sort-by="item" scroll-x="40" background="{palette.surface}">
      <Column title="First" field="item" width="200"/>
      <Column title="A long title" width="90"/>
      <Column title="Last" field="item" sort-by="other" width="300" text-align="center"/>
    </Table>
  </Panel>
</Layout>
