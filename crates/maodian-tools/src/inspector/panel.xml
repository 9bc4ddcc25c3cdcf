<Layout>
  <Style name="muted" color="{palette.text_muted}"/>
  <Style name="cell" wrap="false" overflow="ellipsis"/>
  <Style name="figure" wrap="false" text-align="right" width="64"/>
  <Style name="tool" height="26" padding="10 0" focusable="false"/>
  <Component name="Rule"><Panel dock="top" height="1" background="{palette.border}"/></Component>

  <Marks id="marks" size="100% 100%" hit="none"/>
  <Label visible="{tag ~= nil}" text="{tag.text}" pos="{tag.x} {tag.y}" pivot="bottom-left" keep-on-screen="true" hit="none"
         font-size="12" padding="6 2" radius="3" background="{palette.accent}" color="{palette.on_accent}"/>

  <Panel id="panel" side="{on_left and 'left' or 'right'}" size="380 100%" font-size="13" hit="self"
         background="{palette.surface}" border="1 {palette.border}" shadow="0 0 16 {palette.shadow}">
    <Panel dock="top" height="40" layout="row" align="center" gap="6" padding="12 0 8 0">
      <Label text="Inspector" bold="true" grow="1"/>
      <Button id="pick" style="tool" text="Pick" toggle="true" checked="{picking}"/>
      <Button style="tool" text="Repaints" toggle="true" checked="{flashing}" id="flash"/>
      <Button id="flip" style="ghost tool" text="{on_left and 'Right' or 'Left'}"/>
      <Button id="close" style="ghost tool" padding="6 0" layout="row" align="center"><Mark shape="cross" size="14 14"/></Button>
    </Panel>
    <Rule/>

    <Panel dock="bottom" height="22%" background="{palette.window}">
      <Rule/>
      <Panel dock="bottom" height="40">
        <Edit id="console" left="8" right="-8" top="4" bottom="-8" padding="8 0" placeholder="Lua; self is the chosen widget"/>
      </Panel>
      <RichText id="log" dock="fill" padding="12 6" max-paragraphs="500" selectable="true" keep-at-end="true"/>
    </Panel>

    <Tabs id="tabs" dock="fill" value="{tab}">
      <Part name="strip" height="32" padding="4 0"/>
      <Tab value="widgets" text="Widgets">
        <Tree id="tree" dock="top" height="36%" items="{tree}" key="key" open-depth="1" row-height="22" indent="12" padding="4">
          <Panel layout="row" align="center" gap="6" opacity="{item.shown and 1 or 0.45}">
            <Label text="{item.type}" wrap="false"/>
            <Label text="{item.id}" style="cell" color="{palette.link}"/>
          </Panel>
        </Tree>
        <Rule/>
        <Label dock="top" visible="{chosen == nil}" style="muted" padding="12"
               text="Choose a widget above, press Pick, or click one with Ctrl and Shift held."/>
        <Panel dock="top" visible="{chosen ~= nil}" layout="column" gap="2" padding="12 8 12 6">
          <Panel layout="row" align="center" gap="8">
            <Label id="title" text="{chosen.title}" bold="true" style="cell" grow="1"/>
            <CheckBox id="defaults" text="Defaults" checked="{with_defaults}" focusable="false"/>
          </Panel>
          <Label id="source" text="{chosen.source}" color="{palette.link}"/>
          <Label id="rect" text="{chosen.rect}" style="muted"/>
        </Panel>
        <List id="properties" dock="fill" items="{chosen.rows}" row-height="20" padding="4 0 4 4">
          <Part name="row" radius="3"><When state="even" background="#ffffff08"/></Part>
          <Panel layout="row" align="center" gap="8" padding="8 0 12 0" tooltip="{item.tip}">
            <Label text="{item.name}" style="cell" width="100" color="{item.places and palette.warning or palette.text_muted}"/>
            <Label text="{item.value}" style="cell" width="140"/>
            <Label text="{item.origin}" style="cell" width="90" text-align="right" color="{palette.text_disabled}"/>
          </Panel>
        </List>
      </Tab>

      <Tab value="frame" text="Frame">
        <ScrollView size="100% 100%" layout="column" padding="12 8">
          <Panel layout="row" height="22" align="center" style="muted">
            <Label text="The last frame with work" grow="1"/>
            <Label text="Last" style="figure"/>
            <Label text="Worst" style="figure"/>
          </Panel>
          <Repeat items="{figures}" layout="column">
            <Panel layout="row" height="19" align="center">
              <Label text="{item.name}" width="96" wrap="false"/>
              <Panel grow="1" height="6">
                <Panel size="{item.share * 100}% 100%" radius="3" background="{palette.accent}"/>
              </Panel>
              <Label text="{item.last}" style="figure"/>
              <Label text="{item.worst}" style="figure muted"/>
            </Panel>
          </Repeat>
          <Panel layout="row" justify="end" padding="0 8 0 0"><Button id="reset" style="tool" text="Reset the worst"/></Panel>
        </ScrollView>
      </Tab>

      <Tab value="batches" text="Batches">
        <Label dock="top" style="muted" padding="12 8" text="Each draw call, and why it isn't part of the one before. Choose one to see what it covers."/>
        <List id="batches" dock="fill" items="{batches}" select="single" selected="{batch}" row-height="42" padding="4 0 4 4">
          <Panel padding="8 3 12 3" layout="column" justify="center">
            <Label text="{index}. {item.reason}" style="cell"/>
            <Label text="{item.detail}" style="cell muted" font-size="12"/>
          </Panel>
        </List>
      </Tab>

      <Tab value="atlas" text="Atlas">
        <ScrollView size="100% 100%" layout="column" padding="12 8">
          <Repeat items="{textures}" layout="column" gap="10">
            <Panel layout="column" gap="4">
              <Label text="{item.title}" style="muted"/>
              <Image src="{item.src}" size="352 {352 / item.aspect}" background="black" ring="1 {palette.border}"/>
            </Panel>
          </Repeat>
        </ScrollView>
      </Tab>
    </Tabs>
  </Panel>
</Layout>
