<Layout version="1">
  <Panel background="{palette.window}">
    <Panel dock="left" width="150" background="{palette.surface}">
      <List height="150" count="100" row-height="28" padding="4" select="single" selected="2"><Label padding="8 0" text="Row {index}"/></List>
      <Tree top="160" bottom="0" items="{market}" open-depth="1" selected="1.2" padding="4"/>
    </Panel>
    <Splitter dock="left"/>
    <Panel dock="fill">
      <Tabs pos="10 10" size="300 100" value="gear">
        <Tab value="gear" text="Gear" padding="10" layout="column"><Label text="Armour and weapons"/></Tab>
        <Tab value="skills" text="Skills"/>
        <Tab value="pets" text="Pets" enabled="false"/>
      </Tabs>
      <ScrollView id="view" pos="10 124" size="100 180" scroll-y="30" background="{palette.surface}">
        <Image src="gem.png" size="160 300"/>
      </ScrollView>
      <ScrollBar for="view" left="view.right" top="view.top" bottom="view.bottom" width="16" arrows="true"/>
      <Dialog title="Bag" pos="140 124" size="170 180" resizable="true"><Label side="center" text="Empty"/></Dialog>
    </Panel>
  </Panel>
</Layout>
